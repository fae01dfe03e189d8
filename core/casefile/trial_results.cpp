#include "casefile/trial_results.h"

#include "base/i18n.h"
#include "base/text.h"
#include "casefile/naming.h"
#include "diagnosis/trial_log.h"

#include "casefile/watch_text.h"
#include <algorithm>
#include <fmt/core.h>

namespace lt {
namespace {

std::string errorsText(const CaseRecord& record, const Trial& trial)
{
    const auto nearErrors = trial.ends[End::Near].errors();
    const auto farErrors = trial.ends[End::Far].errors();
    const auto total = nearErrors.value_or(0) + farErrors.value_or(0);
    const std::string time = durationText(Seconds(trial.seconds));
    if (!nearErrors && !farErrors)
        return i18n("nothing could be measured");
    if (total == 0)
        return nearErrors && farErrors ? i18n("no errors in %1", time)
                                       : i18n("no errors in %1 at %2, the one end measured", time,
                                              endText(record, nearErrors ? End::Near : End::Far));
    if (nearErrors.value_or(0) > 0 && farErrors.value_or(0) > 0)
        return i18np("%1 error in %2, at both ends", "%1 errors in %2, at both ends", total, time);
    // TRANSLATORS: %2 is a length of time, and %3 a node or a switch.
    return i18np("%1 error in %2, at %3", "%1 errors in %2, at %3", total, time,
                 endText(record, nearErrors.value_or(0) > 0 ? End::Near : End::Far));
}

} // namespace

FecCounts marginOf(const Trial& trial, End end)
{
    return fecCountsIn(trial.ends[end].rises);
}

std::optional<End> endWithLeastMargin(const CaseRecord& record, const Trial& trial)
{
    const auto use = [&](End end) {
        const FecCounts counts = marginOf(trial, end);
        return counts.bits > 0 ? marginUse(counts, record.standard.margin).worst() : -1;
    };
    const End worse = use(End::Far) > use(End::Near) ? End::Far : End::Near;
    return use(worse) < 0 ? std::nullopt : std::optional(worse);
}

bool marginIsPoor(const CaseRecord& record, const Trial& trial)
{
    const auto end = endWithLeastMargin(record, trial);
    return end && marginUse(marginOf(trial, *end), record.standard.margin).poor();
}

std::string marginText(const CaseRecord& record, const Trial& trial)
{
    const auto end = endWithLeastMargin(record, trial);
    if (!end)
        return {};
    const FecCounts counts = marginOf(trial, *end);
    const MarginLimit& limit = record.standard.margin;
    const MarginUse use = marginUse(counts, limit);
    if (use.tail > 1 && use.rawRate <= 1)
        // TRANSLATORS: %2 is a node or a switch.
        return i18np("%1 block at %2 that needed %3 or more of the %4 possible repairs",
                     "%1 blocks at %2 that needed %3 or more of the %4 possible repairs",
                     static_cast<std::uint64_t>(counts.tail(limit.repairable)), endText(record, *end),
                     tailFrom(limit.repairable), limit.repairable);
    const std::string rate = errorRateText(*counts.rawRate());
    return use.poor() ? i18n("a raw bit error rate of %1 at %2, over the limit of %3", rate,
                             endText(record, *end), errorRateText(limit.rawRate))
                      : i18n("a raw bit error rate of %1 at %2", rate, endText(record, *end));
}

std::string linkTroubleText(const CaseRecord& record, const Trial& trial)
{
    if (record.opening.byPhone && trial.start.link.state == PortState::Down)
        return i18n("the link was down, or below its full speed");
    if (trial.secondsDown > 0)
        return trial.secondsDown == trial.seconds ? i18n("the link stayed down")
                                                  : i18n("the link dropped by itself");
    if (trial.degradedTo)
        return i18n("the link ran at only %1", rateText(*trial.degradedTo, record.standard.fabric));
    for (const End end : valuesOf<End>())
        if (const auto rate = overCorrectedRate(record, trial, end);
            rate && trial.errors() <= errorLimit(record, trial))
            // TRANSLATORS: %1 and %3 are bit error rates, and %2 a node or a switch.
            return i18n("error correction repaired %1 of the bits at %2, over the limit of %3",
                        fmt::format("{:.1e}", *rate), endText(record, end),
                        fmt::format("{:.1e}", *record.standard.correctedBitErrorRate));
    return {};
}

std::string resultText(const CaseRecord& record, const Trial& trial)
{
    if (trial.start.watch)
        return trial.linkDrops() == 0 && trial.errors() > errorLimit(record, trial)
                   ? errorsText(record, trial)
                   : watchResultText(trial);
    if (auto trouble = linkTroubleText(record, trial); !trouble.empty())
        return trouble;
    const std::string margin = marginText(record, trial);
    if (margin.empty() || trial.errors() > errorLimit(record, trial))
        return errorsText(record, trial);
    // TRANSLATORS: as in "no errors in 20 s, but a raw bit error rate of 1e-4 at leaf1, over the limit of
    // 1e-5".
    return marginIsPoor(record, trial) ? i18n("%1, but %2", errorsText(record, trial), margin)
                                       : i18n("%1, and %2", errorsText(record, trial), margin);
}

std::string trialsText(const CaseRecord& record, Outcome outcome,
                       const std::function<bool(const Trial&)>& fits)
{
    std::vector<std::string> numbers;
    for (const Trial& trial : record.trials)
        if (trial.end && trial.end->outcome == outcome && fits(trial))
            numbers.push_back(std::to_string(trial.number));
    // TRANSLATORS: %2 is their numbers, as in "1, 2 and 5".
    return numbers.empty() ? "" : i18np("trial %2", "trials %2", numbers.size(), listText(numbers));
}

double healthyErrorsPerHour(const CaseRecord& record)
{
    const Settings& settings = record.opening.settings;
    if (settings.healthyErrorsPerHour)
        return *settings.healthyErrorsPerHour;
    // Even a link with the strictest limit is forgiven a stray error.
    const double stray = Premises().healthyErrorsPerHour;
    const auto* limit = record.original ? settings.limits.errorRateFor(*record.original) : nullptr;
    if (!limit)
        return stray;
    return std::max(stray,
                    limit->bitErrorRate * fullRate(*record.original)->gigabitsPerSecond() * 1e9 * 3600);
}

std::uint64_t errorLimit(const CaseRecord& record, const Trial& trial)
{
    return static_cast<std::uint64_t>(
        std::clamp(1 + healthyErrorsPerHour(record) * trial.seconds / 3600, 1.0, 1e16));
}

std::optional<double> overCorrectedRate(const CaseRecord& record, const Trial& trial, End end)
{
    const EndTotals& totals = trial.ends[end];
    const auto rate = trial.start.link.rate ? trial.start.link.rate : record.standard.rate;
    if (!rate || std::cmp_less_equal(totals.secondsOverCorrected, errorLimit(record, trial)))
        return std::nullopt;
    return totals.bitsOverCorrected / (rate->gigabitsPerSecond() * 1e9 * totals.secondsOverCorrected);
}

bool farOverLimit(const CaseRecord& record, const Trial& trial)
{
    constexpr std::uint64_t largestStrayBurst = 20;
    return trial.errors() > largestStrayBurst * errorLimit(record, trial);
}

bool linkStayedUp(const CaseRecord& record, const StepRecord& step, Instant until)
{
    // GM doesn't tell its link's state.
    if (!record.current || record.current->fabric == Fabric::Myrinet)
        return false;
    const auto isDrop = [&](const Timed<LinkState>& change) {
        return change.at >= step.askedAt && change.at <= until && change.value.state != PortState::Active;
    };
    if (std::ranges::any_of(record.linkChanges, isDrop))
        return false;
    // The last seconds are still being counted.
    constexpr Seconds lag{3};
    Instant watchedFrom = until - lag;
    for (auto each = record.intervals.rbegin();
         each != record.intervals.rend() && each->until() > step.askedAt; ++each) {
        if (each->from >= until)
            continue;
        if (!each->isSecond() || each->until() + Seconds(1) < watchedFrom ||
            each->state != PortState::Active || assess(*each, record.standard).drops > 0)
            return false;
        watchedFrom = std::min(watchedFrom, each->from);
    }
    return record.secondsUntil + lag >= until && watchedFrom <= step.askedAt + Seconds(1);
}

} // namespace lt
