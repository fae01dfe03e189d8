#include "wizard/walk.h"

#include "base/i18n.h"
#include "base/overloaded.h"
#include "base/text.h"
#include "wizard/data_checker.h"
#include "wizard/handling.h"
#include "wizard/phone_steps.h"
#include "wizard/requests.h"
#include "wizard/serials.h"
#include "wizard/site_watch.h"
#include "wizard/stated_readings.h"
#include "wizard/steps.h"
#include "wizard/stock.h"
#include "wizard/verdict_text.h"

#include <algorithm>

namespace lt {

Walk::Walk(Recorder& recorder, const records::Blacklist& blacklist, bool advanceByItself)
    : m_recorder(recorder), m_blacklist(blacklist), m_advanceByItself(advanceByItself),
      m_startedAt(recorder.now()), m_reasoning(recorder.record())
{
}

void Walk::decide(decltype(Event::what) what)
{
    m_recorder.add(std::move(what));
    reconsider();
}

void Walk::reconsider()
{
    m_reasoning = Reasoning(record());
    m_secondsAdvisedOn = -1;
    m_verdictWaits = false;
    m_soakLeft.reset();
    m_readingDue.reset();
}

void Walk::notice(std::string id, std::string text)
{
    const Finding finding{std::move(id), Severity::Warning, std::move(text)};
    const Instant since = record().steps.empty() ? Instant() : record().steps.back().askedAt;
    if (std::none_of(record().findings.begin(), record().findings.end(), [&](const Timed<Finding>& known) {
            return known.at >= since && known.value == finding;
        }))
        m_recorder.add(event::Noticed{finding});
}

void Walk::ask(Step step)
{
    if (step.physical() && !record().opening.byPhone)
        noteMissingAlarm();
    step.number = static_cast<int>(record().steps.size()) + 1;
    decide(event::Asked{std::move(step)});
}

void Walk::advance()
{
    m_wantsInspection = false;
    if (record().verdict)
        runAcceptance();
    else if (record().pendingStep())
        watchPendingStep();
    else if (!otherLinksAreBack() || !isSafe(Act::Load))
        return;
    else if (const Message* request = dueRequest(record()))
        askAsRequested(Message(*request));
    else if (record().opening.byPhone)
        advanceByPhone();
    else if (record().openTrial())
        runTrial();
    else
        prepareTrial();
}

void Walk::watchPendingStep()
{
    const StepRecord& step = record().steps.back();
    const bool steady = m_recorder.inContact() && m_recorder.steadyFor() >= Seconds(1);
    m_wantsInspection = m_advanceByItself && steady && swapMayShow(record());
    if (m_advanceByItself &&
        (nodeShowsStep(record(), step.step) || (steady && stepIsObserved(record(), step))))
        answer(true);
}

void Walk::answer(bool done)
{
    if (!record().pendingStep() || (done && record().pendingStep()->kind == StepKind::Enter))
        return;
    const StepRecord& step = record().steps.back();
    const bool seen = done && (nodeShowsStep(record(), step.step) || stepIsObserved(record(), step));
    decide(event::Answered{done, seen ? Basis::Observed : Basis::Stated});
}

void Walk::enter(const std::string& text)
{
    const Step* step = record().pendingStep();
    if (!step || step->kind != StepKind::Enter)
        return;
    const bool isCount = step->id == step_id::switchCounters || step->id == step_id::nodeCounters;
    if (isCount && record().opening.byPhone)
        return enterReading(text);
    constexpr std::size_t longestPortName = 40;
    const std::size_t longest = step->id == step_id::freePort ? longestPortName : mostToolOutput;
    const std::string kept = isCount ? text : printable(trimmed(text)).substr(0, longest);
    m_recorder.add(event::Answered{!trimmed(kept).empty(), Basis::Stated, kept});
    const auto count = isCount ? errorCountIn(text) : std::nullopt;
    if (count)
        m_recorder.add(event::FarCountStated{*count});
    else if (isCount && !trimmed(kept).empty())
        notice(
            "unreadable-count",
            i18n(
                "That is neither a whole number nor one port's counters from a tool that LinkTriage knows."));
    reconsider();
}

void Walk::stop()
{
    if (!record().verdict) {
        m_reasoning = Reasoning(record(), false);
        conclude(m_reasoning.investigation().conclusionSoFar(), i18n("The case was stopped before its end."));
    } else if (m_acceptance) {
        m_acceptance = Seconds(0);
        runAcceptance();
    }
}

void Walk::prepareTrial()
{
    const LinkDescription& link = *record().current;
    if (link.fabric == Fabric::Ethernet && !link.can(Measure::FarCounters) &&
        !(link.link.farEnd && link.link.farEnd->isSwitch) && !record().opening.target.peer.empty() &&
        !record().confirmed(step_id::backToBack).has_value())
        return ask(backToBackStep(record()));

    if (!routesAreMapped() || !linkIsReady() || !linkWasUnplugged() || !cablingIsAsBelieved() ||
        !partsAreAsBelieved() || !spareIsTrusted() || !linkIsComparable())
        return;
    // The rack may have learnt more since the last step, such as the far end.
    m_reasoning = Reasoning(record());
    const Advice advice = m_reasoning.investigation().advise();
    if (!std::holds_alternative<Soak>(advice) || !askToClearStuckCounter())
        follow(advice);
}

void Walk::follow(const Advice& advice)
{
    const bool soak = std::holds_alternative<Soak>(advice);
    if ((soak || record().openTrial()) && statedReadingIsDue(record(), !soak))
        return ask(switchCountersStep(record()));
    std::visit(Overloaded{[&](const Soak&) { startTrial(); },
                          [&](const Conclusion& conclusion) {
                              m_verdictWaits =
                                  conclusion.kind == VerdictKind::NoFault && dataCheckIsOwed(record());
                              if (!m_verdictWaits)
                                  conclude(conclusion);
                          },
                          [&](const Action& action) { askFor(action); }},
               advice);
}

void Walk::askAsRequested(const Message& message)
{
    const Request& request = *message.request;
    if (const std::string obstacle = obstacleTo(request, record()); !obstacle.empty()) {
        notice("request-dropped",
               i18n("The step that %1 asked for is left out. %2", message.author, obstacle));
        return decide(event::RequestAnswered{message.id, false});
    }
    if (request.kind == StepKind::Confirm || request.kind == StepKind::Enter)
        return ask(spokenStep(message));
    // By accepting, the technician says that there is such a spare.
    if (Kit kit = record().opening.kit; request.unit &&
                                        request.unit->number > kit.spares[request.unit->part] &&
                                        !stockOf(record()).isBorrowed(*request.unit)) {
        kit.spares[request.unit->part] = request.unit->number;
        decide(event::KitChanged{kit});
    }
    askFor({request.unit}, &message);
}

void Walk::askFor(const Action& action, const Message* request)
{
    if (record().openTrial())
        endTrial();
    if (!isSafe(Act::Pull))
        return;
    const auto& unit = action.fit;
    const bool movesToUnnamedPort =
        unit && unit->part == Part::SwitchPort && !unit->original() &&
        (record().current->fabric == Fabric::Ethernet || record().opening.byPhone) &&
        !portFor(record(), unit->number);
    const auto wasAskedFor = [&](const StepRecord& each) {
        return each.step.unit == unit && !each.withdrawn;
    };
    if (unit && stockOf(record()).isBorrowed(*unit) &&
        !record().confirmed(step_id::borrowNeighbour).has_value())
        return ask(borrowNeighbourStep(record()));
    if (movesToUnnamedPort && std::none_of(record().steps.begin(), record().steps.end(), wasAskedFor))
        return ask(freePortStep(record(), *unit));

    Step step = stepFor(record(), m_reasoning, action);
    if (request) {
        step.askedBy = request->author;
        step.reason = reasonOfRequest(*request);
    }
    if (const std::string caution = unit ? cautionAbout(m_blacklist, record(), *unit) : ""; !caution.empty())
        step.reason += " " + caution;
    ask(std::move(step));
}

void Walk::conclude(const Conclusion& conclusion, const std::string& obstacle)
{
    if (record().openTrial())
        endTrial();
    m_recorder.add(event::Concluded{verdictFor(record(), m_reasoning, conclusion, obstacle)});
}

} // namespace lt
