#include "wizard/reasoning.h"

#include "base/i18n.h"
#include "casefile/naming.h"
#include "wizard/data_checker.h"
#include "wizard/phone_readings.h"
#include "wizard/phone_steps.h"
#include "wizard/stated_readings.h"
#include "wizard/steps.h"
#include "wizard/stock.h"

#include <algorithm>

namespace lt {
namespace {

bool isEvidence(const Trial& trial)
{
    return !trial.start.acceptance && (!trial.end || trial.end->outcome != Outcome::Unusable);
}

std::string blindSpotOf(const CaseRecord& record)
{
    const LinkDescription& link = *record.current;
    if (!link.can(Measure::NearCounters))
        return i18n(
            "The node's own counters can't be read, so the direction towards the node is unmeasured.");
    const bool byPhone = record.opening.byPhone;
    if (byPhone ? link.fabric != Fabric::Myrinet && !switchIsReadOut(record)
                : !link.can(Measure::FarCounters) && !farEndIsTyped(record))
        return i18n(
            "The far end's counters can't be read, so the direction away from the node is unmeasured.");
    if (const auto stuck = stuckCounter(record, {}))
        return i18n("The counter %1 at %2 is stuck at its maximum, and would not show new errors.",
                    stuck->name, endText(record, stuck->end));
    if (link.fabric == Fabric::Ethernet && !byPhone &&
        (!link.can(Measure::Traffic) || record.latency.empty()))
        return i18n("No test traffic ran, and Ethernet counts errors only in frames that are sent.");
    return {};
}

} // namespace

std::optional<StuckCounter> stuckCounter(const CaseRecord& record, const Symptoms& symptoms)
{
    for (const End end : valuesOf<End>())
        for (const auto& [name, reading] : record.counters[end])
            if (reading.saturated() &&
                (symptoms.any() ? name == symptoms.leadingCounter(end) : isPhysical(name)))
                return StuckCounter{end, name};
    return std::nullopt;
}

Reasoning::Prelude::Prelude(const CaseRecord& record)
    : blindSpot(blindSpotOf(record)),
      seen(record.opening.settings.limits, record.opening.target.host, record.opening.target.peer)
{
    const LinkDescription& link = *record.original;
    const auto* limit = record.opening.settings.limits.errorRateFor(link);
    standard = {link.fabric, fullRate(link), limit ? limit->correctedBitErrorRate : std::nullopt,
                !blindSpot.empty()};

    Judge baseline(standard);
    for (const Trial& trial : record.trials) {
        for (const auto& second : record.secondsOf(trial)) {
            seen.observe(second.value);
            if (trial.number == 1 && trial.end)
                baseline.weigh(second.value);
        }
        if (trial.number == 1 && trial.end)
            for (const Round& round : roundsOf(record, trial))
                baseline.weigh(round.whole);
    }
    takeTraffic(record);
    otherCauses = seen.found(*record.current, record.dataCheck);
    clues = cluesFrom(link, baseline.symptoms(),
                      record.sightings.empty() ? PerEnd<MarginGrade>() : record.sightings.front().margin());

    const Stock stock = stockOf(record);
    premises = {record.opening.kit, stock.borrowed, record.opening.settings, healthyErrorsPerHour(record),
                clues.leanings};
    premises.kit.spares = stock.spares;
    // Other trouble would explain the ticket by itself.
    premises.leanings.nothing = otherCauses.empty() ? 1 : 20;
}

void Reasoning::Prelude::takeTraffic(const CaseRecord& record)
{
    for (; trafficTaken < record.latency.size(); ++trafficTaken) {
        const Timed<LatencySummary>& second = record.latency[trafficTaken];
        if (std::any_of(record.trials.begin(), record.trials.end(), [&](const Trial& trial) {
                return second.at > trial.start.from && (!trial.end || second.at <= trial.until);
            }))
            seen.observe(second.value, duringDataCheck(record, second.at));
    }
}

Reasoning::Reasoning(const CaseRecord& record, bool quietUntilTold)
    : m_quietUntilTold(quietUntilTold && farEndIsTyped(record)), m_prelude(record),
      m_judge(m_prelude.standard), m_investigation(m_prelude.premises)
{
    std::size_t step = 0;
    for (const Trial& trial : record.trials) {
        for (; step < trial.stepsBefore; ++step)
            replayStep(record.steps[step]);
        replayTrial(record, trial);
    }
    for (; step < record.steps.size(); ++step)
        replayStep(record.steps[step]);
    noteSetup(record.fitted);
    if (!record.openTrial())
        m_earlierSymptoms = symptoms();
}

void Reasoning::replayStep(const StepRecord& step)
{
    if (!step.answer)
        return;
    if (!step.step.physical()) {
        if (step.step.id != step_id::borrowNeighbour || step.done())
            return;
        for (const Part part : valuesOf<Part>())
            if (m_prelude.premises.borrowed[part])
                m_investigation.ruleOut({Unit{part, 1}});
        return;
    }
    const Action action{step.step.unit};
    if (!step.answer->value.done)
        return m_investigation.ruleOut(action);

    if (!step.undone)
        m_investigation.handled(action, step.fitted,
                                std::chrono::duration<double>(step.answer->at - step.askedAt).count());
    if (step.undone || (action.fit && step.fitted[action.fit->part] != action.fit->number)) {
        if (std::find(m_missed.begin(), m_missed.end(), action) != m_missed.end())
            m_investigation.ruleOut(action);
        m_missed.push_back(action);
    }
}

void Reasoning::noteSetup(const Setup& setup)
{
    const auto unasked = unitsChanged(m_investigation.history().now().setup, setup);
    if (!unasked.empty())
        m_investigation.handled({unasked.front()}, setup, 0);
}

void Reasoning::replayTrial(const CaseRecord& record, const Trial& trial)
{
    noteSetup(trial.start.setup);
    m_earlierSymptoms = symptoms();
    m_count = {};
    m_weighedUntil = trial.start.from;
    if (trial.end && trial.end->setAside)
        m_investigation.setAside(*trial.end->setAside);
    if (isEvidence(trial))
        record.opening.byPhone ? takeRounds(record, trial) : takeSeconds(record, trial);
}

void Reasoning::takeRounds(const CaseRecord& record, const Trial& trial)
{
    // A link that is said to be down is so for as long as it takes to look.
    constexpr int secondsToLook = 30;
    const bool down = trial.start.link.state == PortState::Down;
    for (const Round& round :
         down ? std::vector<Round>{{secondsToLook, {PortState::Down}}} : roundsOf(record, trial)) {
        const Signal whole = m_judge.weigh(round.whole);
        const bool quietBetween = whole != Signal::Unknown;
        for (int second = 0; second < round.seconds; ++second) {
            const bool errored =
                down || takenAsErrored(round.whole.rise(Trouble::Physical), round.seconds, second);
            m_investigation.observe(errored        ? Signal::Errored
                                    : quietBetween ? Signal::Quiet
                                                   : Signal::Unknown);
            m_count.errored += errored ? 1 : 0;
            m_count.quiet += !errored && quietBetween ? 1 : 0;
        }
        m_count.unknownInARow = whole == Signal::Unknown ? m_count.unknownInARow + 1 : 0;
    }
}

void Reasoning::takeSeconds(const CaseRecord& record, const Trial& trial)
{
    const bool typed = m_quietUntilTold || !trial.stated.empty();
    for (const Timed<Second>& timed : record.secondsOf(trial, m_weighedUntil)) {
        const auto& [from, second] = timed;
        // Enough of a gap for the fault's spell to have changed; a night's break isn't time spent.
        for (auto gap = std::min<Milliseconds>(from - m_weighedUntil, Seconds(120)); gap >= Seconds(1);
             gap -= Seconds(1))
            m_investigation.observe(Signal::Unknown);
        m_weighedUntil = from + Seconds(1);

        const Signal signal =
            typed ? m_judge.weigh(withStatedFarEnd(trial, timed, m_quietUntilTold && !trial.end))
                  : m_judge.weigh(second);
        m_investigation.observe(signal);
        m_count.errored += signal == Signal::Errored ? 1 : 0;
        m_count.quiet += signal == Signal::Quiet ? 1 : 0;
        m_count.unknownInARow = signal == Signal::Unknown ? m_count.unknownInARow + 1 : 0;
    }
}

void Reasoning::catchUp(const CaseRecord& record)
{
    const Trial* trial = record.openTrial();
    if (!trial || !isEvidence(*trial))
        return;
    for (const auto& second : record.secondsOf(*trial, m_weighedUntil))
        m_prelude.seen.observe(second.value);
    m_prelude.takeTraffic(record);
    auto otherCauses = m_prelude.seen.found(*record.current, record.dataCheck);
    if (otherCauses.empty() != m_prelude.otherCauses.empty() || blindSpotOf(record) != m_prelude.blindSpot) {
        *this = Reasoning(record);
        return;
    }
    m_prelude.otherCauses = std::move(otherCauses);
    takeSeconds(record, *trial);
}

} // namespace lt
