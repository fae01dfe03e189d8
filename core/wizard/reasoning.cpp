#include "wizard/reasoning.h"

#include "base/i18n.h"
#include "casefile/amending.h"
#include "casefile/naming.h"
#include "diagnosis/aligning.h"
#include "wizard/data_checker.h"
#include "wizard/serials.h"
#include "wizard/steps.h"
#include "wizard/stock.h"
#include "wizard/typed_source.h"

#include <algorithm>
#include <utility>

namespace lt {
namespace {

std::string blindSpotOf(const CaseRecord& record)
{
    const LinkDescription& link = *record.current;
    if (!link.can(Measure::NearCounters))
        return i18n(
            "The node's own counters can't be read, so the direction towards the node is unmeasured.");
    const bool byPhone = record.opening.byPhone;
    if (!isTyped(record, End::Far) &&
        (byPhone ? link.fabric != Fabric::Myrinet : !link.can(Measure::FarCounters)))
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

/// The link as it is now. One that is said to be made for half the rate is held to that.
LinkDescription linkAsJudged(const CaseRecord& record)
{
    LinkDescription link = *record.current;
    if (record.confirmed(step_id::fourLanes) == false)
        link.expectedRate = record.original->expectedRate;
    return link;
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

Reasoning::Reasoning(const CaseRecord& record, bool canLeave)
    : m_canLeave(canLeave), m_grounds(groundsOf(record)),
      m_seen(record.opening.settings.limits, record.opening.target.host, m_grounds.peer),
      m_settled{Judge(m_grounds.standard, !blindSpot().empty()), Investigation(premisesOf(record))},
      m_now(m_settled)
{
    catchUp(record);
}

Reasoning::Grounds Reasoning::groundsOf(const CaseRecord& record)
{
    const auto worst = worstAccount(record.history);
    return {record.standard,
            blindSpotOf(record),
            healthyErrorsPerHour(record),
            record.opening.target.peer,
            worst ? std::optional(worst->unexplained()) : std::nullopt,
            record.corrections,
            record.current->switchAccess >= SwitchAccess::Sought && blindSpotOf(record).empty()};
}

Premises Reasoning::premisesOf(const CaseRecord& record) const
{
    const Stock stock = stockOf(record);
    Premises premises{
        record.opening.kit, stock.borrowed,    record.opening.settings,  m_grounds.healthyErrorsPerHour,
        m_clues.weights,    m_grounds.history, m_grounds.standard.margin};
    const auto countsDrops = [](const Readings& readings) { return readings.contains(counter::linkDowned); };
    premises.canLeave =
        m_canLeave && (record.opening.byPhone || std::ranges::any_of(record.counters.values, countsDrops));
    premises.kit.spares = stock.spares;
    premises.soak = record.soak;
    // Other trouble would explain the ticket by itself.
    premises.weights.nothing = explainsTrouble(m_otherCauses) ? 20 : 1;
    return premises;
}

void Reasoning::catchUp(const CaseRecord& record)
{
    if (groundsOf(record) != m_grounds) {
        *this = Reasoning(record, m_canLeave);
        return;
    }
    const bool hadOtherCause = explainsTrouble(m_otherCauses);
    takeOtherCauses(record);
    for (; m_trialsSettled < record.trials.size(); ++m_trialsSettled) {
        const Trial& trial = record.trials[m_trialsSettled];
        takeTrial(record, trial);
        if (!trial.end)
            break;
        m_settled = m_now;
        if (trial.number == 1)
            m_baseline = symptoms();
    }
    if (std::exchange(m_revision, record.revision) == record.revision &&
        hadOtherCause == explainsTrouble(m_otherCauses))
        return;
    if (!record.openTrial())
        takeSteps(record, record.steps.size(), record.fitted);
    m_clues =
        cluesFrom(*record.original, m_baseline,
                  record.inspections.empty() ? PerEnd<MarginGrade>() : record.inspections.front().margin());
    m_now.investigation.setPremises(premisesOf(record));
    m_soak.reset();
}

void Reasoning::takeOtherCauses(const CaseRecord& record)
{
    const auto takeNew = [](IndexRange ofTrial, std::size_t& seen, const auto& take) {
        for (seen = std::max(seen, ofTrial.first); seen < ofTrial.first + ofTrial.count; ++seen)
            take(seen);
    };
    for (const Trial& trial : std::span(record.trials).subspan(m_trialsSettled)) {
        takeNew(trial.intervals, m_intervalsSeen,
                [&](std::size_t index) { m_seen.observe(record.intervals[index]); });
        takeNew(trial.latency, m_latencySeen, [&](std::size_t index) {
            m_seen.observe(record.latency[index].value, duringDataCheck(record, record.latency[index].at));
        });
    }
    m_otherCauses = m_seen.found(*record.original, linkAsJudged(record), record.dataCheck);
}

std::vector<std::string> Reasoning::remarks(const CaseRecord& record) const
{
    return m_seen.remarks(linkAsJudged(record), record.dataCheck);
}

/// Goes back to the end of the last trial first.
void Reasoning::takeSteps(const CaseRecord& record, std::size_t count, const Setup& fitted)
{
    m_now = m_settled;
    m_now.investigation.setPremises(premisesOf(record));
    for (; m_now.stepsTaken < count; ++m_now.stepsTaken)
        takeStep(record, record.steps[m_now.stepsTaken]);
    if (const auto unasked = unitsChanged(investigation().log().now().setup, fitted); !unasked.empty())
        m_now.investigation.handled({unasked.front()}, fitted, 0);
}

void Reasoning::takeStep(const CaseRecord& record, const StepRecord& step)
{
    Investigation& investigation = m_now.investigation;
    if (!step.answer)
        return;
    if (step.step.id == step_id::borrowNeighbour && !step.done())
        for (const Part part : valuesOf<Part>())
            if (stockOf(record).borrowed[part])
                investigation.ruleOut({Unit{part, 1}});
    if (step.step.kind == StepKind::Leave && !step.done())
        investigation.ruleOutLeaving();
    if (!step.step.physical())
        return;
    const Action action{step.step.unit};
    if (const auto why = step.answer->value.why; step.refused()) {
        // Another cable may be longer, and another port nearer.
        const bool onlyThisSpare = why == Hindrance::NoReach && action.fit && !action.fit->original() &&
                                   action.fit->part != Part::Nic &&
                                   step.fittedBefore[action.fit->part] != action.fit->number;
        return why == Hindrance::Later ? investigation.postpone(action)
               : onlyThisSpare         ? investigation.setAside(*action.fit)
                                       : investigation.ruleOut(action);
    }

    EnumMap<Part, bool> stated;
    for (const Unit unit : unitsOf(step.step))
        stated[unit.part] = step.answer->value.basis == Basis::Stated && !linkShowed(record, step, unit.part);
    if (!step.undone)
        investigation.handled(action, step.fitted,
                              std::chrono::duration<double>(step.answer->at - step.askedAt).count(), stated);
    if (step.undone || (action.fit && step.fitted[action.fit->part] != action.fit->number)) {
        if (std::ranges::count(m_now.missed, action) > 0)
            investigation.ruleOut(action);
        m_now.missed.push_back(action);
    }
}

void Reasoning::takeTrial(const CaseRecord& record, const Trial& trial)
{
    const bool unusable = trial.end && trial.end->outcome == Outcome::Unusable;
    const auto intervals = record.intervalsOf(trial);
    if (m_trial.number != trial.number || m_trial.overlaps != trial.overlaps || unusable) {
        takeSteps(record, trial.stepsBefore, trial.start.setup);
        m_trial = {trial.number, trial.overlaps, 0, trial.start.from, {.knownUntil = trial.start.from}};
        m_soak.reset();
        if (trial.start.acceptance)
            m_trial.ownJudge.emplace(m_grounds.standard, !blindSpot().empty());
        if (unusable && trial.end->setAside)
            m_now.investigation.setAside(*trial.end->setAside);
        if (unusable)
            return;
        if (trial.overlaps > 0) {
            for (const Interval& interval : aligned(intervals, m_grounds.standard))
                takeInterval(interval);
            m_trial.intervals = intervals.size();
        }
    }
    for (; m_trial.intervals < trial.watch.away.size(); ++m_trial.intervals)
        takeTimeAway(trial.watch.away[m_trial.intervals]);
    for (; m_trial.intervals < intervals.size(); ++m_trial.intervals)
        takeInterval(intervals[m_trial.intervals]);
    // A link that is said to be down is so for as long as it takes to look.
    constexpr int secondsToLook = 30;
    if (trial.end && intervals.empty() && !trial.start.watch && trial.start.link.state == PortState::Down)
        for (int second = 0; second < secondsToLook; ++second)
            takeInterval({.state = PortState::Down, .from = m_trial.until});
}

void Reasoning::takeInterval(const Interval& interval)
{
    const int seconds = interval.seconds();
    if (seconds == 0)
        return;
    Evidence evidence = (m_trial.ownJudge ? *m_trial.ownJudge : m_now.judge).weigh(interval);
    if (evidence == Evidence::Quiet && m_grounds.awaitsFarEnd && !interval.ends[End::Far].read)
        evidence = Evidence::Unknown;
    const bool known = evidence != Evidence::Unknown;
    Count& count = m_trial.count;
    count.errored += evidence == Evidence::Errored ? 1 : 0;
    count.quiet += evidence == Evidence::Quiet ? seconds : 0;
    count.measured += known ? seconds : 0;
    count.unknownInARow = known ? 0 : count.unknownInARow + seconds;
    count.knownUntil = known ? interval.until() : count.knownUntil;
    const Instant before = std::exchange(m_trial.until, interval.until());
    if (m_trial.ownJudge)
        return;

    for (const End end : valuesOf<End>())
        if (const FecCounts counts = fecCountsIn(interval.ends[end].rises);
            counts.bits > 0 && interval.state == PortState::Active)
            m_now.investigation.observeMargin(end, counts);
    // Enough of a gap for the fault's spell to have changed. A night's break isn't time spent.
    const Milliseconds gap = (known ? interval.from : interval.until()) - before;
    for (auto left = std::min<Milliseconds>(gap, Seconds(120)) / Seconds(1); left > 0; --left)
        m_now.investigation.observe(Evidence::Unknown);
    if (known && seconds == 1) {
        m_now.investigation.observe(evidence);
    } else if (known) {
        const Assessment found = assess(interval, m_grounds.standard);
        const auto faults = std::max(found.faultsAt(End::Near), found.faultsAt(End::Far));
        m_now.investigation.observeTotal(seconds, found.down || found.degraded ? seconds : faults);
    }
}

void Reasoning::takeTimeAway(const TimeAway& away)
{
    // A lower bound still shows a fault, but never a quiet link.
    if (!away.doubt.empty() && away.drops == 0)
        return;
    const Assessment found = assess(away.interval, m_grounds.standard);
    const double hours = away.interval.seconds() / 3600.0;
    // An Ethernet switch isn't read on watch, and a quiet node says nothing of errors that would show there.
    const bool missesSwitch = m_grounds.standard.fabric == Fabric::Ethernet && !found.errors[End::Far] &&
                              (symptoms().errs(End::Far) || !symptoms().errs(End::Near));
    const bool nodeErred = investigation().premises().tooManyFor(hours, found.faultsAt(End::Near));
    const bool errorsAreKnown = missesSwitch ? nodeErred : found.errors[End::Near] || found.errors[End::Far];
    m_now.investigation.observeWatch(
        {away.doubt.empty() ? hours : std::min(hours, 0.1), away.drops},
        errorsAreKnown ? std::optional(std::max(found.faultsAt(End::Near), found.faultsAt(End::Far)))
                       : std::nullopt);
}

Seconds Reasoning::soakLeft() const
{
    // Looking ahead is costly, so the estimate counts down until the evidence takes a turn.
    const Count& count = m_trial.count;
    if (!m_soak || m_soak->first != count.errored || m_soak->second <= count.quiet)
        m_soak = {count.errored, count.quiet + investigation().secondsOfSoakLeft()};
    return Seconds(m_soak->second - count.quiet);
}

} // namespace lt
