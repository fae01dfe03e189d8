#include "report/trial_rows.h"

#include "base/i18n.h"
#include "base/text.h"
#include "casefile/amending.h"
#include "casefile/naming.h"
#include "casefile/trial_results.h"
#include "casefile/watch_text.h"

#include <fmt/core.h>

#include <algorithm>

namespace lt {
namespace {

std::string changeText(const CaseRecord& record, const Trial& trial)
{
    std::vector<std::string> changes;
    const Instant since = trial.number > 1 ? record.trials.at(trial.number - 2).start.from : record.openedAt;
    if (std::ranges::any_of(record.steps, [&](const StepRecord& step) {
            const bool swapsNothing =
                setupAfter(step.step, step.fittedBefore, record.opening.kit) == step.fittedBefore;
            return step.step.physical() && swapsNothing && step.done() &&
                   (trial.number == 1 || step.answer->at > since) && step.answer->at <= trial.start.from;
        }))
        changes.push_back(i18n("reseated"));
    for (const Unit unit : trial.changed)
        changes.push_back(unit.part == Part::SwitchPort ? i18n("moved to %1", unitText(record, unit))
                                                        : i18n("fitted %1", unitText(record, unit)));
    return capitalised(listText(changes));
}

std::string fittedText(const CaseRecord& record, const event::TrialStarted& start)
{
    std::vector<std::string> units;
    for (const Part part : partsFromNode(record))
        units.push_back(part == Part::SwitchPort && isOtherSwitch(record, start.link.farEnd)
                            ? endpointText(*start.link.farEnd)
                            : unitText(record, {part, start.setup[part]}));
    return listText(units);
}

/// From the last reading of the parts between the handling that led to a trial and the next one.
std::vector<std::pair<Part, std::string>> serialsIn(const CaseRecord& record, const Trial& trial)
{
    const auto handlingsBefore = [&](std::size_t steps) {
        return std::count_if(record.steps.begin(), record.steps.begin() + static_cast<std::ptrdiff_t>(steps),
                             [](const StepRecord& each) { return each.step.physical() && each.done(); });
    };
    std::vector<std::pair<Part, std::string>> serials;
    for (const PartInspection& inspection : record.inspections) {
        if (inspection.setup != trial.start.setup ||
            handlingsBefore(inspection.stepsBefore) != handlingsBefore(trial.stepsBefore))
            continue;
        serials.clear();
        for (const Part part : partsFromNode(record))
            if (auto serial = inspection.identityOf(part, record.opening.kit.optics).serial; !serial.empty())
                serials.emplace_back(part, std::move(serial));
    }
    return serials;
}

std::string troubleText(const CaseRecord& record, const Trial& trial)
{
    if (trial.start.watch)
        return watchResultText(trial);
    const std::string trouble = linkTroubleText(record, trial);
    return trouble.empty() && marginIsPoor(record, trial) ? marginText(record, trial) : trouble;
}

std::string loadText(const Trial& trial, const LatencySummary& traffic)
{
    const auto seconds = static_cast<std::uint64_t>(std::max(trial.seconds, 1));
    if (traffic.loadBytes > 0)
        return i18n("%1 Gb/s each way", fmt::format("{:.3g}", 8e-9 * static_cast<double>(traffic.loadBytes) /
                                                                  static_cast<double>(seconds)));
    std::uint64_t packets = traffic.count;
    for (const EndTotals& end : trial.ends.values)
        packets = std::max(packets, end.rises.of(counter::packetsIn));
    if (packets == 0)
        return {};
    return packets < seconds ? i18n("nearly idle") : i18np("%1 packet/s", "%1 packets/s", packets / seconds);
}

} // namespace

ReportTrial reportTrial(const CaseRecord& record, const Trial& trial)
{
    std::vector<LatencySummary> latency;
    latency.reserve(trial.latency.count);
    for (const auto& second : record.latencyOf(trial))
        latency.push_back(second.value);
    const LatencySummary traffic = combined(latency);
    ReportTrial row{.number = trial.number,
                    .start = trial.start,
                    .end = trial.end,
                    .change = changeText(record, trial),
                    .fitted = fittedText(record, trial.start),
                    .serials = serialsIn(record, trial),
                    .load = loadText(trial, traffic),
                    .trouble = troubleText(record, trial),
                    .duration = std::max(std::chrono::floor<Seconds>(trial.until - trial.start.from),
                                         Seconds(trial.seconds)),
                    .secondsInContact = trial.seconds,
                    .ends = trial.ends,
                    .watch = trial.watch};
    row.errorLimit = errorLimit(record, trial);
    for (const End end : valuesOf<End>()) {
        row.ends[end].stated = row.ends[end].stated || record.opening.byPhone;
        row.overCorrectedRate[end] = overCorrectedRate(record, trial, end);
    }
    if (row.margin() && !record.opening.byPhone && !trial.start.watch)
        row.erroredSeconds = trial.erroredSeconds;
    const auto ifAny = [](const LatencySummary& some) {
        return some.count > 0 ? std::optional(some) : std::nullopt;
    };
    row.latency = ifAny(traffic);
    row.idleLatency = ifAny(combined(latency, false));
    row.loadedLatency = ifAny(combined(latency, true));
    return row;
}

bool ReportTrial::exact(End which) const
{
    // Beside a live end, a typed count spans its own two readings, which needn't be the trial's ends.
    return ends[which].stated == ends[End::Near].stated && ends[which].secondsComplete > 0 &&
           Seconds(ends[which].secondsComplete) >= duration;
}

std::optional<double> ReportTrial::margin() const
{
    const auto nearErrors = ends[End::Near].errors();
    const auto farErrors = ends[End::Far].errors();
    if (!nearErrors && !farErrors)
        return std::nullopt;
    return static_cast<double>(errorLimit) - static_cast<double>(nearErrors.value_or(0)) -
           static_cast<double>(farErrors.value_or(0));
}

std::string limitSourceText(const CaseRecord& record, Audience audience)
{
    const Settings& settings = record.opening.settings;
    const auto* limit = record.original ? settings.limits.errorRateFor(*record.original) : nullptr;
    const std::string source =
        settings.healthyErrorsPerHour ? i18n("That rate is the site's own setting.")
        // The source is a note on how the site came by its limit.
        : limit && audience == Audience::Vendor
            ? i18n("It allows for a bit error rate of %1.", fmt::format("{:g}", limit->bitErrorRate))
        : limit ? i18n("It allows for a bit error rate of %1. Source: %2.",
                       fmt::format("{:g}", limit->bitErrorRate), translated(limit->source.c_str()))
                : i18n("That rate is LinkTriage's own: it has no published one for this link.");
    return i18n("The limit is for both ends together: one stray error, plus %1 an hour.",
                fmt::format("{:.3g}", healthyErrorsPerHour(record))) +
           " " + source;
}

} // namespace lt
