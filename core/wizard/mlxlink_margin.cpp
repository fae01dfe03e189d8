#include "wizard/mlxlink_margin.h"

#include "casefile/tool_history.h"
#include "casefile/tool_values.h"
#include "casefile/trial_results.h"
#include "link/part_query.h"
#include "wizard/inspection.h"
#include <utility>

namespace lt {
namespace {

constexpr Seconds mlxlinkPeriod{4};

Readings readingsOf(const formats::Margin& margin)
{
    Readings readings;
    std::uint64_t corrected = 0;
    for (const auto& [lane, count] : margin.laneErrors) {
        corrected += count;
        if (std::cmp_less(lane, counter::lanes.size()))
            readings[std::string(counter::lanes[lane])] = {count};
    }
    if (!margin.laneErrors.empty())
        readings[std::string(counter::correctedBits)] = {corrected};
    for (const formats::FecBin& bin : margin.histogram)
        if (std::cmp_less(bin.from, counter::fecBins.size()))
            readings[std::string(counter::fecBins[bin.from])] = {bin.count};
    return readings;
}

} // namespace

void MlxlinkMargin::advance(const Recorder& recorder, Rack& rack)
{
    const CaseRecord& record = recorder.record();
    const Trial* trial = record.openTrial();
    // The other sources have had the time to give a margin by then.
    constexpr int firstSeconds = 2;
    if (m_running || !trial || trial->start.watch || trial->seconds < firstSeconds ||
        recorder.now() < m_askedAt + mlxlinkPeriod)
        return;
    if (std::exchange(m_trial, trial->number) != trial->number) {
        m_last = {};
        const auto* parts = lastRunOf(record, part_query::toolId);
        const bool hasMlxlink =
            parts && parts->value.out.find("Raw Physical Errors Per Lane") != std::string::npos;
        for (const End end : valuesOf<End>())
            m_wanted[end] = hasMlxlink && marginOf(*trial, end).bits == 0;
    }
    if (!m_wanted[End::Near] && !m_wanted[End::Far])
        return;
    m_running = true;
    m_askedAt = recorder.now();
    rack.runTool(marginRequest(record, m_wanted));
}

bool MlxlinkMargin::take(Recorder& recorder, const news::ToolRan& ran)
{
    if (ran.id != marginToolId)
        return false;
    m_running = false;
    const Trial* trial = recorder.record().openTrial();
    const auto rate = recorder.record().link().rate;
    if (!trial || trial->number != m_trial || !rate)
        return true;
    const PartsRead printed = partsIn(ran.out);
    for (const End end : valuesOf<End>()) {
        const Observation now{end, "mlxlink", readingsOf(printed.ends[end].margin), m_askedAt};
        m_wanted[end] = m_wanted[end] && now.readings.contains(counter::correctedBits);
        const auto before = std::exchange(m_last[end], now);
        if (!m_wanted[end] || !before ||
            !riseBetween(before->readings.find(counter::correctedBits)->second,
                         now.readings.find(counter::correctedBits)->second)
                 .exact)
            continue;
        Rises rises = between(*before, now).rises;
        rises.add(counter::bitsIn, static_cast<std::uint64_t>(rate->bitsIn(now.at - before->at)));
        recorder.takeMargin(end, rises);
    }
    return true;
}

} // namespace lt
