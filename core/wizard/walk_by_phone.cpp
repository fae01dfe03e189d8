// A walk with no rack. A trial is a row of readings that a person takes, with a wait before each.

#include "wizard/walk.h"

#include "base/i18n.h"
#include "base/text.h"
#include "wizard/handling.h"
#include "wizard/phone_readings.h"
#include "wizard/phone_steps.h"
#include "wizard/steps.h"

#include <algorithm>

namespace lt {
namespace {

/// The answer to the last link-up step, unless the link was handled or tried since.
std::optional<bool> linkIsSaidToBeUp(const CaseRecord& record)
{
    const auto since =
        std::max(record.stepsUpToHandling, record.trials.empty() ? 0 : record.trials.back().stepsBefore);
    std::optional<bool> up;
    for (const StepRecord& each : std::span(record.steps).subspan(since))
        if (each.answer && each.step.id == step_id::linkUp)
            up = each.done();
        else if (each.answer && each.step.id == step_id::checkPlugs)
            up.reset();
    return up;
}

} // namespace

void Walk::advanceByPhone()
{
    if (record().confirmed(step_id::nodeCounters) == false)
        conclude(m_reasoning.investigation().conclusionSoFar(),
                 i18n("The node's counters couldn't be read."));
    else if (record().openTrial())
        runTrialByPhone();
    else
        prepareTrialByPhone();
}

bool Walk::followUnlessSoak()
{
    const Advice advice = m_reasoning.investigation().advise();
    if (const auto* action = std::get_if<Action>(&advice))
        askFor(*action);
    else if (const auto* conclusion = std::get_if<Conclusion>(&advice))
        conclude(*conclusion);
    return !std::holds_alternative<Soak>(advice);
}

void Walk::prepareTrialByPhone()
{
    if (followUnlessSoak())
        return;
    const auto up = linkIsSaidToBeUp(record());
    if (!up)
        return ask(linkUpStep(record()));
    if (!*up)
        return recordLinkNotUp();
    for (const End end : valuesOf<End>())
        if (!record().lastReading[end] && (end == End::Near || switchIsReadOut(record())))
            return ask(readingStep(record(), end));
    startTrialByPhone(PortState::Active);
}

void Walk::startTrialByPhone(PortState state)
{
    const StepRecord* handling = lastHandling(record());
    const auto& first = record().lastReading[End::Near];
    if (record().link().state != state)
        m_recorder.add(event::LinkChanged{{state}});
    decide(event::TrialStarted{.name = handling ? handling->step.title : i18n("Baseline"),
                               .from = first ? first->takenAt : m_recorder.now(),
                               .setup = record().fitted,
                               .link = {state}});
}

void Walk::recordLinkNotUp()
{
    const std::string trouble = i18n("The link is down, or below its full speed.");
    const StepRecord* handling = lastHandling(record());
    const bool isNew = handling && !m_reasoning.symptoms().wentDown;
    if (isNew && !askedSinceHandling(record(), step_id::checkPlugs))
        return ask(checkPlugsStep(trouble));
    startTrialByPhone(PortState::Down);
    // With an original part, new trouble is more of the fault. With a spare, it may be the spare's.
    if (isNew && handling->step.unit && !handling->step.unit->original())
        return giveUpOnTrial(trouble, handling->step.unit);
    decide(event::TrialEnded{Outcome::Faulty, trouble});
}

void Walk::runTrialByPhone()
{
    const Trial& trial = *record().openTrial();
    if (!trial.spans.empty() && trial.spans.back().end == End::Near && switchIsReadOut(record()))
        return ask(readingStep(record(), End::Far));
    if (!m_readingDue) {
        const auto stuck = stuckCounter(record(), m_reasoning.symptoms());
        if (followUnlessSoak())
            return;
        if (stuck && record().confirmed(step_id::counterStuck) != false &&
            !askedSinceHandling(record(), step_id::counterStuck)) {
            endTrial();
            return ask(clearByHandStep(record(), stuck->end));
        }
        constexpr int mostBlindRounds = 3;
        if (m_reasoning.lastTrial().unknownInARow >= mostBlindRounds)
            return conclude(
                m_reasoning.investigation().conclusionSoFar(),
                i18n("The readings can't show the fault: they are missing, stuck, or not comparable."));
        // Soon, and then ever less often: a loud fault needn't be waited out.
        const Seconds settle = record().opening.settings.settle;
        const Seconds needed(m_reasoning.investigation().secondsOfSoakLeft() + 1);
        const Seconds lookIn = std::max(6 * settle, 4 * Seconds(trial.seconds));
        m_readingDue = trial.until + std::max(std::min(needed, lookIn), 2 * settle);
    }
    if (m_recorder.now() >= *m_readingDue)
        ask(readingStep(record(), End::Near));
}

void Walk::enterReading(const std::string& text)
{
    const End end = record().pendingStep()->id == step_id::nodeCounters ? End::Near : End::Far;
    const auto reading = readingIn(text, end, record(), m_recorder.now());
    m_recorder.add(event::Answered{!trimmed(text).empty(), Basis::Stated, text});
    if (reading)
        m_recorder.add(*reading);
    else if (!trimmed(text).empty())
        notice("unreadable-count", reading.error().text());
    const Trial* trial = record().openTrial();
    if (reading && trial && !trial->spans.empty() && !trial->spans.back().counted.read)
        notice("readings-differ",
               i18n("That reading can't be compared with the one before: it is lower or stuck, or "
                    "one was typed and one pasted. The time between them doesn't count."));
    reconsider();
}

} // namespace lt
