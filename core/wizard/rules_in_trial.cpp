// What ends a trial or an acceptance soak, and when a typed end is read again.

#include "base/i18n.h"
#include "casefile/naming.h"
#include "wizard/ethernet_switch.h"
#include "wizard/handling.h"
#include "wizard/objections.h"
#include "wizard/rules.h"
#include "wizard/trial_ending.h"
#include "wizard/typed_source.h"
#include "wizard/typed_steps.h"

#include <algorithm>

namespace lt {
namespace rules {
namespace {

move::Record voidTrial(std::string why, std::optional<Unit> setAside = {})
{
    return {{event::TrialEnded{Outcome::Unusable, std::move(why), setAside}}};
}

/// The one that is read first.
std::optional<End> typedEnd(const CaseRecord& record)
{
    for (const End end : valuesOf<End>())
        if (isTyped(record, end))
            return end;
    return std::nullopt;
}

/// Soon, and then ever less often: a loud fault needn't be waited out.
Instant nextReadingAt(const Situation& now)
{
    const Trial& trial = *now.record.openTrial();
    const Seconds settle = now.record.opening.settings.settle;
    const Instant last = trial.statedUntil;
    const Instant lookIn = last + std::max<Milliseconds>(6 * settle, 4 * (last - trial.start.from));
    const Instant enough = now.reasoning.lastTrial().knownUntil + now.reasoning.soakLeft() + Seconds(2);
    return std::max<Instant>(std::min(enough, lookIn), last + 2 * settle);
}

std::optional<Move> voidIfLinkChanged(const Situation& now)
{
    const CaseRecord& record = now.record;
    if (foreignFarEnd(record) || correctionFor(record))
        return voidTrial(i18n("The cable was moved during the trial."));
    if (record.openTrial()->adapterId != record.current->nearEnd.hardwareId() && setupByGuid(record))
        return voidTrial(i18n("The adapter was replaced during the trial."));
    return std::nullopt;
}

/// The first drop after a step is far likelier a hand still on the cable than a new symptom.
std::optional<Move> voidIfHandled(const Situation& now)
{
    const CaseRecord& record = now.record;
    const Trial& trial = *record.openTrial();
    const bool dropped = record.link().state == PortState::Down || trial.linkDrops() > 0;
    if (!dropped || trial.start.link.state != PortState::Active || !lastHandling(record) ||
        trialsSinceHandling(record) != 1 || now.reasoning.earlierSymptoms().wentDown)
        return std::nullopt;
    return warn(now, "handled-in-trial",
                i18n("The link dropped during the trial, which starts again. Keep hands off "
                     "the cable until the next step."),
                voidTrial(i18n("The link dropped, probably from handling.")));
}

std::optional<Move> concludeFromWrongData(const Situation& now)
{
    if (const auto early = conclusionFromWrongData(now.record, now.reasoning))
        return move::Conclude{
            *early,
            i18n("The MPI check ended the case early, so a faint fault of the link is not ruled out.")};
    return std::nullopt;
}

std::optional<Move> readTypedEnds(const Situation& now)
{
    const CaseRecord& record = now.record;
    const auto first = typedEnd(record);
    if (!first)
        return std::nullopt;
    const Trial& trial = *record.openTrial();
    const auto intervals = record.intervalsOf(trial);
    if (isTyped(record, End::Far) && !intervals.empty() && intervals.back().ends[End::Near].stated)
        return ask(now, readingStep(record, End::Far));
    // A count still stands for the live seconds that were being counted while it was typed.
    constexpr Seconds slack{3};
    const bool couldEnd = !std::holds_alternative<Soak>(now.reasoning.investigation().advise());
    if (couldEnd ? trial.until - trial.statedUntil > slack : now.rack.now >= nextReadingAt(now))
        return ask(now, readingStep(record, *first));
    return std::nullopt;
}

std::optional<Move> giveUpOnTypedReadings(const Situation& now)
{
    const CaseRecord& record = now.record;
    const auto first = typedEnd(record);
    if (!first)
        return std::nullopt;
    constexpr int mostInVain = 3;
    const End last = isTyped(record, End::Far) ? End::Far : *first;
    const auto inVain =
        std::ranges::count_if(record.intervalsOf(*record.openTrial()), [&](const Interval& each) {
            return each.ends[last].stated && each.from + Seconds(1) >= now.reasoning.lastTrial().knownUntil;
        });
    if (auto move = askToClearStuckCounter(now); move || inVain < mostInVain)
        return move;
    return giveUp(now,
                  i18n("The readings can't show the fault: they are missing, stuck, or not comparable."));
}

std::optional<Move> giveUpIfBlind(const Situation& now)
{
    const CaseRecord& record = now.record;
    const int blindFor = now.reasoning.lastTrial().unknownInARow;
    if (blindFor < 3 || typedEnd(record))
        return std::nullopt;
    if (auto move = askToClearStuckCounter(now);
        move || Seconds(blindFor) < record.opening.settings.linkWait + farEndLag(record))
        return move;
    const auto stuck = stuckCounter(record, now.reasoning.symptoms());
    const std::string why =
        stuck
            ? i18n("The counter %1 at %2 is stuck at its maximum.", stuck->name, endText(record, stuck->end))
            : i18n("The counters that would show the fault can't be read, or too little traffic flows.");
    if (move::Record warning = warn(now, "cannot-measure", why, {}); !warning.events.empty())
        return warning;
    // Only a port or an adapter brings counters of its own.
    for (const Unit unit : record.openTrial()->changed)
        if (!unit.original() && (unit.part == Part::SwitchPort || unit.part == Part::Nic))
            return voidTrial(why, unit);
    return giveUp(now, why);
}

} // namespace

Move inTrial(const Situation& now)
{
    return firstMove(now, {voidIfLinkChanged, voidIfHandled, concludeFromWrongData, giveUpOnUnplacedErrors,
                           waitForSwitchsCounts, readTypedEnds, followAdvice, giveUpOnTypedReadings,
                           giveUpIfBlind});
}

Move inAcceptance(const Situation& now)
{
    if (const auto found = foreignFarEnd(now.record))
        return warn(now, "wrong-switch", wrongSwitchText(*found), voidTrial(wrongSwitchText(*found)));
    if (auto move = voidIfDisturbed(now))
        return *move;
    if (auto move = voidIfLinkChanged(now))
        return *move;
    // Time that couldn't be measured doesn't count, and isn't waited out for ever.
    const Seconds length = now.rack.acceptance->length;
    if (Seconds(now.reasoning.lastTrial().measured) < length &&
        Seconds(now.reasoning.lastTrial().unknownInARow) <
            std::min(length, now.record.opening.settings.linkWait) + farEndLag(now.record))
        return move::Wait{};
    return move::Record{{endingOf(now.record, now.reasoning)}};
}

} // namespace rules

Seconds soakLeft(const Situation& now)
{
    if (!now.record.openTrial() || now.record.openWatch())
        return {};
    if (now.rack.acceptance)
        return std::max(Seconds(0),
                        now.rack.acceptance->length - Seconds(now.reasoning.lastTrial().measured));
    if (rules::typedEnd(now.record))
        return std::max(Seconds(0), std::chrono::ceil<Seconds>(rules::nextReadingAt(now) - now.rack.now));
    return now.reasoning.soakLeft();
}

} // namespace lt
