#include "diagnosis/watch_plan.h"

#include "diagnosis/priors.h"
#include "diagnosis/truths.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace lt {
namespace {

// What things cost, in seconds of a technician's time.
constexpr double returnVisitSeconds = 40 * 60;
constexpr double dayOnWatchSeconds = 12 * 60;
/// A link that drops again after the first visit, when jobs are back on it; and one that drops after a later
/// visit.
constexpr double notCuredSeconds = 300 * 60;
constexpr double droppedAgainSeconds = 10 * 60;
/// A mistake about a hidden fault takes days to come to light, and so costs more than one about a loud fault.
constexpr double riskFactor = 6;

constexpr std::array watchLengths{6, 12, 24, 36, 48, 72, 96, 120, 168};
/// A watch is long enough where the fault would drop the link twice in it, but for this chance.
constexpr double mostChanceOfFewer = 0.04;
constexpr int visitsAhead = 2;
/// Beyond those, a case is taken to need this many more visits, and one for each bit of doubt.
constexpr double visitsToEnd = 1.3;

/// A hypothesis, cut down to what a watch can tell.
struct World {
    double weight = 0;
    Truth truth;
    std::array<Unit, 3> bad{};
    std::size_t badCount = 0;
    double missed = 0; ///< The chance that a watch is quiet though a fault is in the link.

    bool hasFaultIn(const Setup& setup) const
    {
        return truth.contactLeft || std::any_of(bad.begin(), bad.begin() + badCount,
                                                [&](Unit unit) { return setup[unit.part] == unit.number; });
    }
};
using Worlds = std::vector<World>;

void merge(Worlds& worlds, const World& world)
{
    const auto same = std::ranges::find_if(worlds, [&](const World& each) {
        return each.truth == world.truth && each.badCount == world.badCount && each.bad == world.bad;
    });
    if (same == worlds.end())
        return worlds.push_back(world);
    same->missed += (world.missed - same->missed) * world.weight / (same->weight + world.weight);
    same->weight += world.weight;
}

/// The link after some visits that are only thought of.
struct Position {
    Worlds worlds;
    Setup setup;
    std::vector<Action> done;
};

class WatchPlanner {
public:
    WatchPlanner(const Premises& premises, const TrialLog& log, const Belief& belief,
                 const std::vector<Action>& choices)
        : m_premises(premises), m_log(log), m_belief(belief), m_hours(hoursFor(false))
    {
        m_mayReseat = std::ranges::count(choices, Action{}) > 0;
        for (const Part part : premises.parts()) {
            m_units[part] = {log.now().setup[part]};
            for (const Action& action : choices)
                if (action.fit && action.fit->part == part &&
                    (action.fit->original() || isWorthFitting(*action.fit)))
                    m_units[part].push_back(action.fit->number);
            // A neighbour can't be left on this link's suspect parts.
            if (premises.borrowed[part])
                m_units[part] = {0};
        }
    }

    std::optional<WatchPlan> plan() const
    {
        const bool atRack = m_log.now().watch.hours == 0;
        const bool firstVisit =
            std::ranges::none_of(m_log.stretches, [](const Stretch& each) { return each.watch.hours > 0; });
        const Position now{worldsFor(m_hours), m_log.now().setup};
        std::optional<WatchPlan> best;
        double least = costOfEnding(now, atRack);
        for (const bool reseat : {false, true}) {
            for (const Setup& setup : reseat && !m_mayReseat ? std::vector<Setup>() : setups()) {
                WatchPlan plan{changesTo(setup, now.setup, reseat), m_hours};
                double cost = 0;
                if (atRack || !plan.changes.empty()) {
                    cost = (atRack ? 0 : returnVisitSeconds) +
                           costOfWatch(now, plan, firstVisit ? notCuredSeconds : droppedAgainSeconds,
                                       visitsAhead - 1);
                } else if (const double active = m_belief.chanceActive();
                           active > 0.02 && active < 0.95 && m_log.now().watch.hours < 1.5 * m_hours) {
                    // Watching on takes no visit, so it leaves as many to think through.
                    plan.hours = hoursFor(true);
                    cost = costOfWatch({worldsFor(plan.hours), now.setup}, plan, droppedAgainSeconds,
                                       visitsAhead);
                } else {
                    continue;
                }
                if (cost < least) {
                    least = cost;
                    best = std::move(plan);
                }
            }
        }
        return best;
    }

private:
    bool isWorthFitting(Unit spare) const
    {
        const int fitted = m_log.now().setup[spare.part];
        return m_belief.chanceBad({spare.part, 0}) > 0.01 && m_belief.chanceBad(spare) < 0.5 &&
               (fitted == 0 || m_belief.chanceBad({spare.part, fitted}) > 0.01);
    }

    int hoursFor(bool onlyActiveFaults) const
    {
        ByDropRate chances{};
        double total = 1e-12;
        for (const Hypothesis& hypothesis : m_belief.hypotheses) {
            for (const Fault& fault : hypothesis.faults) {
                for (std::size_t rate = 1; rate < chances.size() && (fault.active || !onlyActiveFaults);
                     ++rate) {
                    chances[rate] += hypothesis.probability * fault.dropRates[rate];
                    total += hypothesis.probability * fault.dropRates[rate];
                }
            }
        }
        const double most = onlyActiveFaults ? 0.3 : mostChanceOfFewer;
        return *std::find_if(watchLengths.begin(), watchLengths.end() - 1,
                             [&](int hours) { return chanceOfAtMost(1, hours, chances) <= most * total; });
    }

    Worlds worldsFor(int hours) const
    {
        ByDropRate quiet{};
        for (std::size_t rate = 0; rate < quiet.size(); ++rate) {
            ByDropRate only{};
            only[rate] = 1;
            quiet[rate] = rate == 0 ? 1 : chanceOfAtMost(0, hours, only);
        }
        Worlds worlds;
        for (const Hypothesis& hypothesis : m_belief.hypotheses) {
            World world{hypothesis.probability, truthOf(hypothesis)};
            for (const Fault& fault : hypothesis.faults) {
                if (fault.unit)
                    world.bad[world.badCount++] = *fault.unit;
                if (fault.unit || fault.active)
                    world.missed = std::max(world.missed, weighted(quiet, fault.dropRates));
            }
            merge(worlds, world);
        }
        std::erase_if(worlds, [](const World& world) { return world.weight < 2e-4; });
        return worlds;
    }

    std::vector<Setup> setups() const
    {
        std::vector<Setup> all{{}};
        for (const Part part : m_premises.parts())
            for (const Setup& setup : std::exchange(all, {}))
                for (const int number : m_units[part])
                    all.push_back(m_premises.kit.withFitted(setup, {part, number}));
        return all;
    }

    std::vector<Action> changesTo(const Setup& wanted, Setup fitted, bool reseat) const
    {
        std::vector<Action> changes(reseat ? 1 : 0);
        // Ports go before modules, since a move can change the module too.
        for (const Part part : m_premises.parts())
            if (fitted[part] != wanted[part])
                fitted =
                    m_premises.setupAfter(changes.emplace_back(Action{Unit{part, wanted[part]}}), fitted);
        return changes;
    }

    static Truths truthsIn(const Worlds& worlds)
    {
        Truths truths;
        for (const World& world : worlds)
            add(truths, world.truth, world.weight);
        return truths;
    }

    /// The risk of the verdict, and the work of leaving the good parts fitted.
    double costOfEnding(const Position& at, bool atRack) const
    {
        const Truths truths = truthsIn(at.worlds);
        const Claim claim = safestClaim(truths);
        double restoring = 0;
        for (const Part part : m_premises.parts())
            if ((claim.named.has(part) && m_premises.kit.spares[part] > 0) != (at.setup[part] != 0))
                restoring += m_premises.secondsFor({Unit{part}});
        if (restoring > 0)
            restoring += (atRack ? 0 : returnVisitSeconds) +
                         (claim.named.parts == 0 ? dayOnWatchSeconds * m_hours / 24 : 0);
        const double weight = totalWeight(truths);
        const bool noSpare = claim.named.has(Part::Nic) && m_premises.kit.spares[Part::Nic] == 0;
        return riskFactor * (claim.isSureEnough(noSpare, weight)
                                 ? claim.risk
                                 : std::max(claim.risk, Claim::riskOfNone(weight))) +
               weight * restoring;
    }

    double costOfWatch(const Position& at, const WatchPlan& plan, double dropSeconds, int visitsLeft) const
    {
        Position quiet{{}, at.setup, at.done};
        double seconds = dayOnWatchSeconds * plan.hours / 24;
        double falseAlarm = 0.01;
        for (const Action& action : plan.changes) {
            quiet.setup = m_premises.setupAfter(action, quiet.setup);
            seconds += m_premises.secondsFor(action);
            if (action.fit && !m_log.everFitted(*action.fit) && std::ranges::count(quiet.done, action) == 0)
                falseAlarm += faultOdds(m_premises, *action.fit) / 2;
            quiet.done.push_back(action);
        }
        const auto survival = contactSurvival(m_log, quiet.done);
        const double contactLasts = survival.back() / survival[survival.size() - 1 - plan.changes.size()];

        Position dropped = quiet;
        double cost = 0;
        const auto watch = [&](World world, double share) {
            const double weight = world.weight * share;
            const double drops = world.hasFaultIn(quiet.setup) ? 1 - world.missed : falseAlarm;
            cost += weight * (seconds + drops * dropSeconds);
            world.weight = weight * drops;
            dropped.worlds.push_back(world);
            world.weight = weight * (1 - drops);
            quiet.worlds.push_back(world);
        };
        for (World world : at.worlds) {
            watch(world, world.truth.contactLeft ? contactLasts : 1);
            if (std::exchange(world.truth.contactLeft, false))
                watch(world, 1 - contactLasts);
        }
        return cost + costFrom(quiet, visitsLeft) + costFrom(dropped, visitsLeft);
    }

    double costFrom(const Position& at, int visitsLeft) const
    {
        const Truths truths = truthsIn(at.worlds);
        const double weight = totalWeight(truths);
        const double oneMore = returnVisitSeconds + dayOnWatchSeconds * m_hours / 24;
        double least = costOfEnding(at, false);
        if (visitsLeft == 0 || weight < 0.01)
            return std::min(least, oneMore * (visitsToEnd * weight + doubt(truths)));
        for (const Setup& setup : setups()) {
            const WatchPlan plan{changesTo(setup, at.setup, setup == at.setup), m_hours};
            least = std::min(least, weight * returnVisitSeconds +
                                        costOfWatch(at, plan, droppedAgainSeconds, visitsLeft - 1));
        }
        return least;
    }

    const Premises& m_premises;
    const TrialLog& m_log;
    const Belief& m_belief;
    const int m_hours;
    bool m_mayReseat = false;
    EnumMap<Part, std::vector<int>> m_units; ///< Those that each place could take.
};

} // namespace

std::optional<WatchPlan> planWatch(const Premises& premises, const TrialLog& log, const Belief& belief,
                                   const std::vector<Action>& choices)
{
    return WatchPlanner(premises, log, belief, choices).plan();
}

int watchHoursOwed(const Premises& premises, const TrialLog& log)
{
    DropCount worst = premises.history.value_or(DropCount());
    for (const Stretch& stretch : log.stretches)
        if (!worst.repeated())
            worst = stretch.watch;
    if (!worst.repeated())
        return 0;
    constexpr double dropsExpected = 5;
    const double needed = dropsExpected * worst.hours / static_cast<double>(worst.drops);
    const int hours =
        *std::find_if(watchLengths.begin(), watchLengths.end() - 1, [&](int each) { return each >= needed; });
    const DropCount& watched = log.now().watch;
    // The planner's own watch, sized by all the evidence, may be somewhat shorter.
    return watched.hours >= 0.45 * hours ? 0 : hours - static_cast<int>(watched.hours);
}

} // namespace lt
