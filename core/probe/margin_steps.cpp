#include "probe/margin_steps.h"

#include "link/fec_counts.h"
#include <algorithm>
#include <utility>

namespace lt::probe {
namespace {

std::uint64_t totalIn(const Readings& readings, std::string_view name)
{
    const auto found = readings.find(name);
    return found == readings.end() ? 0 : found->second.value.value_or(0);
}

} // namespace

std::optional<Get> MarginSteps::next(const Endpoint& port) const
{
    switch (m_step) {
    case Step::BitErrors:
        return registerGet(registers::bitErrors, port);
    case Step::BinRanges:
        return registerGet(registers::binRanges, port);
    case Step::Histogram:
        return registerGet(registers::histogram, port);
    case Step::Mode:
        return fecModeGet(port);
    case Step::Counters:
        return fecCountersGet(port);
    case Step::Done:
        break;
    }
    return std::nullopt;
}

void MarginSteps::take(const AttributeBytes& answer, const LinkRate& rate)
{
    const Step step = std::exchange(m_step, Step::Done);
    if (step == Step::BitErrors) {
        const Readings read = bitErrorsIn(answer, 0);
        m_totals = {.correctedBits = totalIn(read, counter::correctedBits),
                    .bits = totalIn(read, counter::bitsIn),
                    .ageMs = totalIn(read, counter::age)};
        if (m_totals->correctedBits > 0)
            m_step = Step::Histogram;
    } else if (step == Step::Histogram && m_totals) {
        // The first four bins are no code's tail, and only RS(544) fills a ninth. In between, the code
        // matters.
        m_bins = binsIn(answer);
        if (m_bins.size() > tailFrom(7) && m_bins.size() <= tailFrom(15))
            m_step = Step::BinRanges;
        else
            m_totals->histogram = std::move(m_bins);
    } else if (step == Step::BinRanges && m_totals) {
        const auto ranges = binRangesIn(answer);
        m_totals->fec = histogramCodeIn(answer);
        for (std::size_t bin = 0;
             bin < std::min(m_bins.size(), ranges.size()) && ranges[bin] < counter::fecBins.size(); ++bin) {
            m_totals->histogram.resize(ranges[bin]);
            m_totals->histogram.push_back(m_bins[bin]);
        }
    } else if (step == Step::Mode) {
        m_mode = fecModeIn(answer, rate);
        if (!m_mode.code.empty() && m_mode.code != "off")
            m_step = Step::Counters;
    } else if (step == Step::Counters) {
        m_totals = {.correctedBits =
                        totalIn(fecCountersIn(answer, m_mode, rate.lanes), counter::correctedBits),
                    .narrow = true};
    }
}

} // namespace lt::probe
