// Leaving a link on watch, reading it again, and what ends the watch.

#include "base/i18n.h"
#include "base/numbers.h"
#include "base/text.h"
#include "wizard/handling.h"
#include "wizard/rules.h"
#include "wizard/serials.h"
#include "wizard/steps.h"
#include "wizard/time_away.h"
#include "wizard/trial_ending.h"

#include <algorithm>

namespace lt::rules {
namespace {

/// Serial numbers are read again after any drop, since no part can be changed without one.
bool partsWereRead(const Situation& now)
{
    return now.record.inspections.size() > now.rack.inspectionsBefore;
}

bool partsChanged(const Situation& now)
{
    const CaseRecord& record = now.record;
    return foreignFarEnd(record) || correctionFor(record) || setupByGuid(record) ||
           serialsChangedWhileAway(record);
}

std::optional<Move> askForDrops(const Situation& now)
{
    const CaseRecord& record = now.record;
    if (!record.opening.byPhone || now.rack.watchIsRead)
        return std::nullopt;
    if (!now.rack.attended)
        return move::Wait{move::Wait::For::Hands};
    const Watch& watch = record.openWatch()->watch;
    const StepRecord last = record.steps.empty() ? StepRecord() : record.steps.back();
    const bool answered =
        last.step.id == step_id::watchDrops && last.answer && last.answer->at > watch.readAt;
    const auto drops = answered && last.done() ? numberWithin(trimmed(last.answer->value.text), 0,
                                                              static_cast<int>(mostReportedDrops))
                                               : std::nullopt;
    if (!answered || (last.done() && !drops))
        return ask(now, watchDropsStep(watch.readAt));
    TimeAway away = timeAway(record, {}, now.rack.now);
    away.drops = static_cast<std::uint64_t>(drops.value_or(0));
    away.doubt = drops ? "" : i18n("Nobody could say how often the link dropped.");
    return move::Record{{event::WatchRead{{}, away}}};
}

std::optional<Move> readAgain(const Situation& now)
{
    const CaseRecord& record = now.record;
    if (now.rack.watchIsRead)
        return std::nullopt;
    if (!now.rack.counters || !now.rack.inContact)
        return move::Wait{};
    TimeAway away = timeAway(record, *now.rack.counters, now.rack.now);
    if ((away.drops > 0 || !away.doubt.empty()) && hasSerials(record) && !partsWereRead(now))
        return move::ReadParts{};
    if (std::string doubt = doubtFromOtherCases(now, record.openWatch()->watch.readAt);
        !doubt.empty() && away.drops > 0)
        away = {away.interval, 0, std::move(doubt)};
    if (partsChanged(now))
        away = {away.interval, 0,
                i18n("A part or the switch port was changed, so the drops can't be put down to any part.")};
    return move::Record{{event::WatchRead{*now.rack.counters, away}}};
}

/// When the watch has lasted as long as was asked. Time that couldn't be read doesn't count.
Instant plannedEnd(const CaseRecord& record)
{
    const Trial& trial = *record.openWatch();
    const Watch& watch = trial.watch;
    if (!watch.until || trial.stepsBefore == 0)
        return watch.readAt;
    const Instant asked = watch.readAt + std::chrono::hours(record.steps[trial.stepsBefore - 1].step.hours) -
                          Seconds(trial.seconds);
    return std::max(asked, *watch.until) - *watch.until < std::chrono::minutes(5) ? *watch.until : asked;
}

/// Nothing where the watch has told what it can.
std::optional<Instant> watchUntil(const Situation& now)
{
    const CaseRecord& record = now.record;
    const Investigation& investigation = now.reasoning.investigation();
    const Watch& watch = record.openWatch()->watch;
    const bool faultShowed = (watch.drops() > 0 || investigation.log().now().erredOnWatch()) &&
                             investigation.belief().chanceActive() > 0.95;
    // A link whose counters are cleared again and again would stay on watch for ever.
    const auto doubts =
        std::ranges::count_if(watch.away, [](const TimeAway& each) { return !each.doubt.empty(); });
    const bool cannotBeRead = doubts >= 3 && record.openWatch()->seconds == 0;
    // Whatever their cause, so many drops are no time to wait.
    constexpr std::uint64_t tooManyDrops = 4;
    if (record.link().state != PortState::Active || partsChanged(now) || cannotBeRead ||
        watch.drops() >= tooManyDrops)
        return std::nullopt;
    if (const Instant end = plannedEnd(record); end > watch.readAt && !faultShowed)
        return end;
    const Advice advice = investigation.advise();
    const auto* more = std::get_if<Leave>(&advice);
    return more ? std::optional(watch.readAt + std::chrono::hours(more->hours)) : std::nullopt;
}

std::optional<Move> judgeWatch(const Situation& now)
{
    const CaseRecord& record = now.record;
    const auto until = watchUntil(now);
    const Advice advice = now.reasoning.investigation().advise();
    if (const auto* conclusion = std::get_if<Conclusion>(&advice);
        conclusion && !until && record.link().state == PortState::Active && !partsChanged(now))
        return concludeWithShare(now, *conclusion);
    if (until != record.openWatch()->watch.until)
        return move::Record{{event::WatchPlanned{until}}};
    if (until || !now.rack.attended)
        return move::Wait{move::Wait::For::Hands};
    return move::Record{{endingOf(record, now.reasoning)}};
}

} // namespace

std::optional<Move> startWatch(const Situation& now)
{
    const CaseRecord& record = now.record;
    if (record.steps.empty() || record.steps.back().step.kind != StepKind::Leave ||
        !record.steps.back().done() ||
        (!record.trials.empty() && record.trials.back().stepsBefore == record.steps.size()))
        return std::nullopt;
    if (!record.opening.byPhone && (!now.rack.counters || !now.rack.inContact))
        return move::Wait{};
    const Basis basis = record.opening.byPhone ? Basis::Stated : Basis::Observed;
    return move::Record{
        {event::TrialStarted{.name = i18n("On watch"),
                             .from = now.rack.now,
                             .setup = record.fitted,
                             .basis = basis,
                             .link = record.link(),
                             .watch = true},
         event::WatchRead{now.rack.counters.value_or(std::vector<Observation>())},
         event::WatchPlanned{now.rack.now + std::chrono::hours(record.steps.back().step.hours)}}};
}

Move onWatch(const Situation& now)
{
    return firstMove(now, {askForDrops, readAgain, judgeWatch});
}

} // namespace lt::rules
