// What a walk makes sure of between two trials: that the link is ready, and made of what the steps say.
// Each check returns true where the walk may go on, and otherwise has asked or recorded what was needed.

#include "wizard/walk.h"

#include "base/i18n.h"
#include "base/overloaded.h"
#include "base/text.h"
#include "casefile/naming.h"
#include "safety/other_links.h"
#include "wizard/counter_clearer.h"
#include "wizard/handling.h"
#include "wizard/serials.h"
#include "wizard/site_watch.h"
#include "wizard/steps.h"
#include "wizard/verdict_text.h"

#include <algorithm>

namespace lt {

Seconds Walk::waitedSinceStep() const
{
    Instant since = std::max({m_startedAt, m_heldUntil, m_recorder.contactSince()});
    if (!record().steps.empty() && record().steps.back().done() &&
        record().steps.back().step.kind != StepKind::Enter)
        since = std::max(since, record().steps.back().answer->at);
    if (!record().trials.empty() && record().trials.back().end->outcome == Outcome::Unusable)
        since = std::max(since, record().trials.back().until);
    return std::chrono::floor<Seconds>(m_recorder.now() - since);
}

bool Walk::awaitsTraffic() const
{
    const Instant since = m_recorder.now() - std::min(waitedSinceStep(), Tally::longestGap);
    return record().current->can(Measure::Traffic) &&
           (record().latency.empty() || record().latency.back().at <= since);
}

bool Walk::isSafe(Act act)
{
    const auto concern = concernAbout(act, record());
    if (!concern)
        return true;
    m_heldUntil = m_recorder.now();
    if (record().openTrial()) {
        endTrial();
        reconsider();
    }
    std::visit(Overloaded{[&](const Step& step) { ask(step); }, [](const WaitForDrain&) {},
                          [&](const Refusal& refusal) {
                              conclude(m_reasoning.investigation().conclusionSoFar(), refusal.why);
                          }},
               *concern);
    return false;
}

bool Walk::otherLinksAreBack()
{
    std::string alarm = wrongCableAlarm(record());
    if (alarm.empty())
        return true;
    ask(wrongCableStep(std::move(alarm)));
    return false;
}

void Walk::noteMissingAlarm()
{
    const std::string id = "switch-alarm-off";
    const auto farEnd = record().originalFarEnd();
    const bool noSwitch = farEnd ? !farEnd->isSwitch : record().confirmed(step_id::backToBack) == true;
    const auto& told = record().findings;
    if (!noSwitch && !record().current->can(Measure::Witness) &&
        std::none_of(told.begin(), told.end(), [&](const auto& each) { return each.value.id == id; }))
        m_recorder.add(
            event::Noticed{{id, Severity::Note,
                            i18n("No second node reads the switch, so there is no alarm if you pull a wrong "
                                 "cable there. Check the port's label before you pull.")}});
}

bool Walk::linkIsReady()
{
    const Settings& settings = record().opening.settings;
    const Seconds waited = waitedSinceStep();
    if (!m_recorder.inContact() || waited < settings.settle)
        return false;
    const bool patienceIsOver = waited >= settings.linkWait;
    const PortState state = record().link().state;
    const bool neverUp =
        std::none_of(record().linkChanges.begin(), record().linkChanges.end(),
                     [](const auto& change) { return change.value.state == PortState::Active; });
    // A link that has never been up has nothing to wait for. One that flaps must be up first, or the
    // errors of its training would be taken for the fault.
    if (state != PortState::Active)
        return patienceIsOver || (state == PortState::Down && !lastHandling(record()) && neverUp);
    if (m_recorder.steadyFor() < settings.settle)
        return patienceIsOver && (m_reasoning.symptoms().wentDown || !lastHandling(record())); // it flaps

    if (!awaitsTraffic())
        return true;
    if (patienceIsOver)
        notice("no-traffic", i18n("The test traffic didn't start, so this trial runs on counters alone."));
    return patienceIsOver;
}

bool Walk::linkWasUnplugged()
{
    const StepRecord* handling = lastHandling(record());
    if (!handling || trialsSinceHandling(record()) > 0 || handling->answer->value.basis == Basis::Observed)
        return true;
    const auto after = std::span(record().steps).subspan(record().stepsUpToHandling);
    const auto question = std::ranges::find_if(
        after, [](const StepRecord& each) { return each.step.id == step_id::linkNeverDown && each.answer; });
    if (question != after.end()) {
        const bool unplugged = question->done();
        if (!unplugged)
            decide(event::Amended{handling->step.number});
        return unplugged;
    }
    if (!linkStayedUp(record(), *handling, m_recorder.now()))
        return true;
    notice("drop-not-seen", i18n("The link was never seen to drop during step %1.", handling->step.number));
    ask(linkNeverDownStep(handling->step));
    return false;
}

void Walk::correctPort()
{
    const auto correction = correctionFor(record());
    if (!correction)
        return;
    if (const auto meant = record().portOfUnit.find(record().fitted[Part::SwitchPort]);
        meant != record().portOfUnit.end())
        notice("wrong-port", i18n("The link came up on %1 %2, not on %3. The case goes on from there.",
                                  endText(record(), End::Far), farPortText(record(), *correction->port),
                                  farPortText(record(), meant->second)));
    decide(*correction);
}

void Walk::correctParts()
{
    const auto bySerials = setupBySerials(record());
    const auto setup = bySerials ? bySerials : setupByGuid(record());
    if (!setup)
        return;
    std::vector<std::string> nouns;
    for (const Unit unit : unitsChanged(record().fitted, *setup))
        nouns.push_back(partNoun(record(), unit.part));
    notice("other-part", i18n("Its serial number or GUID shows another %1 than the steps so far would give. "
                              "The case goes on from there.",
                              listText(nouns)));
    decide(event::Corrected{*setup});
}

bool Walk::cablingIsAsBelieved()
{
    if (const auto found = foreignFarEnd(record())) {
        notice("wrong-switch",
               i18n("The link came up on %1, which is not the switch it was on.", endpointText(*found)));
        if (askedSinceHandling(record(), step_id::wrongSwitch))
            conclude(m_reasoning.investigation().conclusionSoFar(),
                     i18n("The link was left on another switch, where it can't be compared."));
        else
            ask(wrongSwitchStep(record(), *found));
        return false;
    }
    correctPort();
    return true;
}

bool Walk::linkIsComparable()
{
    const StepRecord* handling = lastHandling(record());
    if (!handling) {
        const auto blocking = blockingConfiguration({.fabric = record().current->fabric,
                                                     .link = record().link(),
                                                     .config = record().current->config});
        if (blocking)
            decide(event::Concluded{verdictFor(*blocking)});
        return !blocking;
    }
    const std::string trouble = newLinkTrouble(record(), m_reasoning.symptoms());
    if (trouble.empty() || trialsSinceHandling(record()) > 0)
        return true;
    if (!askedSinceHandling(record(), step_id::checkPlugs)) {
        notice(record().link().state == PortState::Active ? "link-degraded" : "link-down", trouble);
        ask(checkPlugsStep(trouble));
        return false;
    }
    // With an original part, new trouble is more of the fault. With a spare, it may be the spare's.
    const auto& unit = handling->step.unit;
    if (!unit || unit->original() || record().fitted[unit->part] != unit->number)
        return true;
    startTrial();
    giveUpOnTrial(trouble, unit);
    return false;
}

bool Walk::askToClearStuckCounter()
{
    const auto stuck = stuckCounter(record(), m_reasoning.symptoms());
    auto step = stuck ? stuckCounterStep(record(), *stuck) : std::nullopt;
    if (!step)
        return false;
    if (record().openTrial())
        endTrial();
    ask(std::move(*step));
    return true;
}

bool Walk::routesAreMapped()
{
    const StepRecord* handling = lastHandling(record());
    if (record().current->remapCommand.empty() || !handling || !handling->step.unit ||
        (handling->step.unit->part != Part::SwitchPort && handling->step.unit->part != Part::Nic))
        return true;
    if (!askedSinceHandling(record(), step_id::remap))
        ask(remapStep(record()));
    else if (record().confirmed(step_id::remap) == false)
        conclude(m_reasoning.investigation().conclusionSoFar(),
                 i18n("The mapper was not run again, so no later test could count."));
    else
        return true;
    return false;
}

void Walk::noteOptics()
{
    Kit kit = record().opening.kit;
    if (kit.optics || lastHandling(record()) || record().sightings.empty() ||
        !record().sightings.front().showsOptics())
        return;
    kit.optics = true;
    kit.spares[Part::HostModule] = kit.spares[Part::SwitchModule] = 1;
    m_recorder.add(event::Noticed{
        {"optics-seen", Severity::Note,
         i18n("The link has pluggable optics, so its two modules and its fibre are tested apart.")}});
    decide(event::KitChanged{kit});
}

bool Walk::spareIsTrusted()
{
    const StepRecord* handling = lastHandling(record());
    if (!handling || !handling->step.unit || handling->step.unit->part == Part::SwitchPort ||
        trialsSinceHandling(record()) > 0)
        return true;
    const Part part = handling->step.unit->part;
    const Unit unit{part, record().fitted[part]};
    const auto* condemned = unit.original() ? nullptr : condemnationOf(m_blacklist, record(), unit);
    if (!condemned)
        return true;
    const std::string known =
        condemned->serial.empty()
            ? i18n("Its GUID is %1, and %2.", condemned->guid, condemnationText(*condemned))
            : i18n("Its serial number is %1, and %2.", condemned->serial, condemnationText(*condemned));
    if (!askedSinceHandling(record(), step_id::condemnedSpare)) {
        ask(condemnedSpareStep(record(), unit, known));
        return false;
    }
    if (record().confirmed(step_id::condemnedSpare) == true)
        return true;
    startTrial();
    giveUpOnTrial(i18n("The spare was not tested.") + " " + known, unit);
    return false;
}

bool Walk::partsAreAsBelieved()
{
    m_wantsInspection = inspectionIsDue(record());
    if (m_wantsInspection)
        return false;
    noteOptics();
    if (trialsSinceHandling(record()) > 0 && !setupByGuid(record()))
        return true;

    const SerialCheck check =
        trialsSinceHandling(record()) > 0 ? SerialCheck::Unknown : serialCheckOf(record());
    if (check == SerialCheck::Unchanged || check == SerialCheck::TurnedRound) {
        const Unit unit = *lastHandling(record())->step.unit;
        const std::string noun = partNoun(record(), unit.part);
        const bool turned = check == SerialCheck::TurnedRound;
        const std::string seen = turned ? i18n("The serial numbers show the same %1, turned round.", noun)
                                 : unit.part == Part::Nic && !record().current->nearEnd.guid.empty()
                                     ? i18n("The adapter's GUID is the same as before.")
                                     : i18n("The %1's serial number is the same as before.", noun);
        if (!askedSinceHandling(record(), step_id::serialUnchanged)) {
            notice(turned ? "cable-turned-round" : "serial-unchanged", seen);
            ask(serialUnchangedStep(record(), unit, seen));
            return false;
        }
        if (record().confirmed(step_id::serialUnchanged) == false &&
            record().fitted[unit.part] == unit.number)
            decide(event::Corrected{lastHandling(record())->fittedBefore});
    }
    correctParts();
    return true;
}

} // namespace lt
