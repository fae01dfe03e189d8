#include "wizard/next_move.h"

#include "base/i18n.h"
#include "base/overloaded.h"
#include "safety/other_links.h"
#include "wizard/counter_clearer.h"
#include "wizard/data_checker.h"
#include "wizard/handling.h"
#include "wizard/requests.h"
#include "wizard/rules.h"
#include "wizard/serials.h"
#include "wizard/site_watch.h"
#include "wizard/steps.h"
#include "wizard/stock.h"
#include "wizard/trial_ending.h"
#include "wizard/typed_steps.h"

#include <algorithm>

namespace lt {
namespace rules {
namespace {

move::Record afterEndingTrial(const Situation& now, move::Record events)
{
    if (now.record.openTrial())
        events.events.emplace(events.events.begin(), endingOf(now.record, now.reasoning));
    return events;
}

std::optional<Move> meetConcern(const Situation& now, Act act)
{
    const auto concern = concernAbout(act, now.record);
    if (!concern)
        return std::nullopt;
    return std::visit(Overloaded{[&](const Step& step) -> Move { return endTrialAndAsk(now, step); },
                                 [&](const WaitForDrain&) -> Move {
                                     if (now.record.openTrial())
                                         return afterEndingTrial(now, {});
                                     return move::Wait{move::Wait::For::Jobs};
                                 },
                                 [&](const Refusal& refusal) -> Move { return giveUp(now, refusal.why); }},
                      *concern);
}

bool lacksSwitchAlarm(const CaseRecord& record)
{
    const auto farEnd = record.originalFarEnd();
    const bool noSwitch = farEnd ? !farEnd->isSwitch : record.confirmed(step_id::backToBack) == true;
    return !noSwitch && !record.current->can(Measure::Witness) && !record.opening.byPhone;
}

/// `request` is the helpdesk's message that led to it, or null.
Move askFor(const Situation& now, const Action& action, const Message* request = nullptr)
{
    const CaseRecord& record = now.record;
    // The pull comes as a move of its own, once the node's jobs have been looked at again.
    if (record.openTrial())
        return afterEndingTrial(now, {});
    const auto& unit = action.fit;
    // Waiting comes first, so that the word on the node's jobs is fresh at the pull.
    if (auto move = unit ? waitForStock(now, *unit) : std::nullopt)
        return *move;
    if (auto move = waitToDisturb(now, stepFor(record, now.reasoning, action)))
        return *move;
    if (auto move = meetConcern(now, Act::Pull))
        return *move;
    if (unit && stockOf(record).isBorrowed(*unit) && !record.confirmed(step_id::borrowNeighbour).has_value())
        return ask(now, borrowNeighbourStep(record));
    const bool movesToUnnamedPort = unit && unit->part == Part::SwitchPort && !unit->original() &&
                                    (record.current->fabric == Fabric::Ethernet || record.opening.byPhone) &&
                                    !portFor(record, unit->number);
    const auto wasAskedFor = [&](const StepRecord& each) {
        return each.step.unit == unit && !each.withdrawn;
    };
    if (movesToUnnamedPort && std::ranges::none_of(record.steps, wasAskedFor)) {
        Step question = freePortStep(record, *unit);
        question.reason += portsOfOthersText(now);
        return ask(now, std::move(question));
    }

    const std::string alarmOff = "switch-alarm-off";
    if (lacksSwitchAlarm(record) &&
        std::ranges::none_of(record.findings, [&](const auto& each) { return each.value.id == alarmOff; }))
        return move::Record{
            {event::Noticed{{alarmOff, Severity::Note,
                             i18n("No second node reads the switch, so there is no alarm if you pull a "
                                  "wrong cable there. Check the port's label before you pull.")}}}};
    Step step = stepFor(record, now.reasoning, action);
    if (request) {
        step.askedBy = authorOf(*request);
        step.reason = reasonOfRequest(*request);
    }
    if (const std::string caution = unit ? cautionAbout(now.blacklist, record, *unit) : ""; !caution.empty())
        step.reason += " " + caution;
    return ask(now, std::move(step));
}

std::optional<Move> watchPendingStep(const Situation& now)
{
    const CaseRecord& record = now.record;
    if (!record.pendingStep())
        return std::nullopt;
    if (record.pendingStep()->kind == StepKind::Leave && !now.reasoning.investigation().premises().canLeave)
        return move::Record{{event::Answered{false}}};
    const bool steady = now.rack.advanceByItself && now.rack.inContact && now.rack.steadyFor >= Seconds(1);
    if ((now.rack.advanceByItself && nodeShowsStep(record, *record.pendingStep())) ||
        (steady && stepIsObserved(record, record.steps.back())))
        return move::Record{{answerOf(record, true)}};
    return steady && swapMayShow(record) ? Move(move::ReadParts{}) : move::Wait{};
}

std::optional<Move> askForWrongCable(const Situation& now)
{
    std::string alarm = wrongCableAlarm(now.record);
    return alarm.empty() ? std::nullopt : std::optional<Move>(ask(now, wrongCableStep(std::move(alarm))));
}

std::optional<Move> giveUpWithoutCounters(const Situation& now)
{
    if (now.record.confirmed(step_id::nodeCounters) != false)
        return std::nullopt;
    return giveUp(now, i18n("The node's counters couldn't be read."));
}

std::optional<Move> askAsRequested(const Situation& now)
{
    const CaseRecord& record = now.record;
    const Message* message = dueRequest(record);
    if (!message)
        return std::nullopt;
    const Request& request = *message->request;
    if (const std::string obstacle = obstacleTo(request, record); !obstacle.empty())
        return warn(now, "request-dropped",
                    i18n("The step that %1 asked for is left out. %2", authorOf(*message), obstacle),
                    {{event::RequestAnswered{message->id, false}}});
    if (request.kind == StepKind::Confirm || request.kind == StepKind::Enter)
        return ask(now, spokenStep(*message));
    // By accepting, the technician says that there is such a spare.
    if (Kit kit = record.opening.kit; request.unit && request.unit->number > kit.spares[request.unit->part] &&
                                      !stockOf(record).isBorrowed(*request.unit)) {
        kit.spares[request.unit->part] = request.unit->number;
        return move::Record{{event::KitChanged{kit}}};
    }
    return askFor(now, {request.unit}, message);
}

} // namespace

Move firstMove(const Situation& now, std::initializer_list<Rule> rules)
{
    for (const Rule rule : rules)
        if (auto move = rule(now))
            return std::move(*move);
    return move::Wait{};
}

std::optional<Move> followAdvice(const Situation& now)
{
    const Advice advice = now.reasoning.investigation().advise();
    if (const auto* action = std::get_if<Action>(&advice))
        return askFor(now, *action);
    // A link that is down gets a trial first.
    if (const auto* leave = std::get_if<Leave>(&advice);
        leave && now.record.link().state == PortState::Active)
        return now.record.openTrial() ? afterEndingTrial(now, {})
                                      : ask(now, leaveStep(now.record, now.reasoning, *leave));
    const auto* conclusion = std::get_if<Conclusion>(&advice);
    if (conclusion && conclusion->kind == VerdictKind::NoFault && dataCheckIsOwed(now.record))
        return move::Wait{move::Wait::For::DataCheck};
    return conclusion ? std::optional<Move>(concludeWithShare(now, *conclusion)) : std::nullopt;
}

std::optional<Move> askToClearStuckCounter(const Situation& now)
{
    const auto stuck = stuckCounter(now.record, now.reasoning.symptoms());
    auto step = stuck ? stuckCounterStep(now.record, *stuck) : std::nullopt;
    return step ? std::optional<Move>(endTrialAndAsk(now, std::move(*step))) : std::nullopt;
}

move::Record ask(const Situation& now, Step step)
{
    step.number = static_cast<int>(now.record.steps.size()) + 1;
    return {{event::Asked{std::move(step)}}};
}

move::Record endTrialAndAsk(const Situation& now, Step step)
{
    return afterEndingTrial(now, ask(now, std::move(step)));
}

move::Record warn(const Situation& now, std::string id, std::string text, move::Record events)
{
    const Finding finding{std::move(id), Severity::Warning, std::move(text)};
    const Instant since = now.record.steps.empty() ? Instant() : now.record.steps.back().askedAt;
    if (std::ranges::none_of(now.record.findings,
                             [&](const auto& known) { return known.at >= since && known.value == finding; }))
        events.events.emplace(events.events.begin(), event::Noticed{finding});
    return events;
}

move::Conclude giveUp(const Situation& now, std::string why)
{
    return {now.reasoning.investigation().conclusionSoFar(), std::move(why)};
}

namespace {

Move moveOfOpenCase(const Situation& now)
{
    if (auto move = giveWayOnLink(now))
        return *move;
    // The node may run jobs during a watch, and nothing that is done then concerns them.
    if (now.record.openWatch() && !now.record.pendingStep())
        return onWatch(now);
    return firstMove(
        now, {watchPendingStep, startWatch, askForWrongCable,
              [](const Situation& at) { return at.record.openTrial() ? voidIfDisturbed(at) : std::nullopt; },
              [](const Situation& at) { return meetConcern(at, Act::Load); }, askAsRequested,
              giveUpWithoutCounters,
              [](const Situation& at) -> std::optional<Move> {
                  return at.record.openTrial() ? inTrial(at) : beforeTrial(at);
              }});
}

} // namespace
} // namespace rules

bool isDecision(const Move& move)
{
    return std::holds_alternative<move::Record>(move) || std::holds_alternative<move::Conclude>(move);
}

Move nextMove(const Situation& now)
{
    using namespace rules;
    if (now.record.verdict && !now.rack.acceptance)
        return move::Wait{};
    if (now.record.verdict)
        return now.record.openTrial() ? inAcceptance(now) : beforeAcceptance(now);
    Move move = moveOfOpenCase(now);
    // Only where it matters, or each step of one case would add a line to all the others.
    const auto* wait = std::get_if<move::Wait>(&move);
    if (!now.record.pendingStep() &&
        (isDecision(move) || (wait && wait->what == move::Wait::For::OtherStock)))
        if (auto news = takeStock(now))
            return *news;
    return move;
}

event::Answered answerOf(const CaseRecord& record, bool done)
{
    const StepRecord& step = record.steps.back();
    const bool seen = done && (nodeShowsStep(record, step.step) || stepIsObserved(record, step));
    return {done, seen ? Basis::Observed : Basis::Stated};
}

} // namespace lt
