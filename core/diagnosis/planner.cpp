#include "diagnosis/planner.h"

#include "diagnosis/forecast.h"
#include "diagnosis/priors.h"
#include "diagnosis/watch_plan.h"

#include <algorithm>
#include <iterator>

namespace lt {
namespace {

/// About what it takes to sort out a case that has turned out otherwise than thought. While the
/// risk of concluding is above it, steps are chosen by the doubt they remove; below, by the risk.
constexpr double sortingOutSeconds = 1300;
/// A step that removes less doubt than this tells too little to ask for.
constexpr double leastBitsPerSecond = 0.15 / 1800;
/// The same for a hidden fault, where a watch can tell it with nobody waiting.
constexpr double leastBitsPerSecondIfHidden = 1.0 / 1200;
/// The share of a step's time that counts even where the step was due anyway.
constexpr double unavoidableShare = 0.5;
constexpr double stepOverhead = 10;

/// Handling may cure a fault unseen, so the link isn't touched until it is this sure to have one.
constexpr double reproducedAt = 0.95;
/// A poor margin can't hide, and only a new link-up tells whether it is a fault.
constexpr double poorMarginAt = 0.3;
/// A trial that is this sure to show a fault has told what it can.
constexpr double decisiveAt = 0.998;
/// From this chance that a swap was not made, it may be asked for again.
constexpr double swapInDoubtAt = 0.01;

/// A trial shorter than this would convince nobody who reads the report.
constexpr int shortestTrialSeconds = 6;
constexpr int shortestProofSeconds = 30;
constexpr int longestLookSeconds = 12;
constexpr int shortestMarginSeconds = 20;
/// A fault that has never been seen to hide isn't worth more waiting than this, closing proof included.
constexpr int loudSoakSeconds = 285;
constexpr long mostReseats = 3;
constexpr std::size_t mostHandlings = 18;
/// A margin that has told too little by then won't tell more.
constexpr std::size_t mostMarginTrials = 8;
constexpr std::size_t mostHandlingsWithWatches = 30;
/// No site keeps coming back to one link for longer.
constexpr long mostWatches = 8;

bool among(const auto& all, const auto& one)
{
    return std::find(all.begin(), all.end(), one) != all.end();
}

bool wasWatched(const Stretch& stretch)
{
    return stretch.watch.hours > 0;
}

Conclusion byBelief(const Premises& premises, const TrialLog& log, const Belief& belief)
{
    const Truths truths = truthsOf(belief);
    const Claim claim = safestClaim(truths);
    Conclusion conclusion{.confidence = std::min(claim.right, 0.999), .suspicion = belief.suspicion()};
    for (const Part part : premises.parts())
        for (int number = 1; number <= premises.kit.spares[part]; ++number)
            if (belief.chanceBad({part, number}) > 0.9)
                conclusion.badSpares.push_back({part, number});

    const bool noSpare =
        claim.named.has(Part::Nic) && !log.substituted(Part::Nic) &&
        (premises.kit.spares[Part::Nic] == 0 || among(log.impossible, Action{Unit{Part::Nic, 1}}));
    if (!claim.isSureEnough(noSpare)) {
        for (const auto& each : truths)
            conclusion.confidence = std::max(conclusion.confidence, std::min(each.weight, 0.999));
        return conclusion;
    }
    for (const Part part : premises.parts()) {
        if (!claim.named.has(part))
            continue;
        conclusion.parts.push_back(part);
        if (!log.substituted(part))
            conclusion.byElimination.push_back(part);
    }
    if (!conclusion.parts.empty())
        conclusion.kind = VerdictKind::Faulty;
    else if (conclusion.suspicion.contact > conclusion.suspicion.nothing)
        conclusion.kind = VerdictKind::Cleared;
    else
        conclusion.kind = VerdictKind::NoFault;
    return conclusion;
}

class Planner {
public:
    Planner(const FaultModel& model, const Premises& premises, const TrialLog& log, const Belief& belief)
        : m_model(model), m_premises(premises), m_log(log), m_belief(belief), m_fitted(log.now().setup),
          m_truths(truthsOf(belief)), m_claim(safestClaim(m_truths))
    {
    }

    Advice advise() const
    {
        if (const int wished = m_premises.soak.leastSeconds - m_log.now().seconds; wished > 0)
            return Soak{std::min(wished, longestLookSeconds)};
        // After a watch nobody is at the rack, and only errors are a reason to soak again.
        const bool atRack = m_log.now().watch.hours == 0 || m_log.now().erredOnWatch();
        if (atRack && maySoak() && trialLeft() > 0 && secondsLeft() > 0)
            return Soak{std::min(trialLeft(), std::max(shortestMarginSeconds, m_log.now().seconds))};
        if (m_log.stretches.size() <= mostHandlings) {
            const bool tests = atRack && !onlyWatchesTell();
            const bool exploring = m_claim.risk > sortingOutSeconds;
            if (const auto step = tests && exploring ? mostTelling() : std::nullopt)
                return *step;
            if (const auto step = tests ? mostReassuring() : std::nullopt)
                return *step;
        }
        if (const auto step =
                m_log.stretches.size() <= mostHandlingsWithWatches ? towardsWatch() : std::nullopt)
            return *step;
        return closeOut();
    }

private:
    double secondsLeft() const { return m_premises.secondsAtHand() - m_log.secondsSpent; }

    bool testable(const Setup& setup) const
    {
        return std::none_of(m_log.untestable.begin(), m_log.untestable.end(),
                            [&](Unit unit) { return setup[unit.part] == unit.number; });
    }

    bool maySoak() const { return testable(m_fitted) && !m_premises.soak.skipped; }

    /// The seconds that the present trial must still last, whatever it shows.
    int trialLeft() const
    {
        const Stretch& now = m_log.now();
        const MarginSign* sign = m_belief.margin.telling();
        int least = now.seconds > 0 || !now.after || sign ? shortestTrialSeconds : 0;
        // Before a fault is taken to show nothing, a faint tail or a spell of errors gets its time.
        if (now.seconds >= shortestTrialSeconds && now.erroredSeconds == 0 && m_belief.chanceHidden() > 0.1)
            least = sign ? std::max(sign->secondsToShow(), lookSeconds()) : now.after ? 0 : spellSeconds();
        return least - now.seconds;
    }

    int spellSeconds() const { return static_cast<int>(m_premises.settings.longestQuietSpell.count()); }
    int lookSeconds() const
    {
        return std::clamp(spellSeconds(), shortestTrialSeconds, shortestMarginSeconds);
    }

    /// The first stretch of this visit.
    std::size_t visitStart() const
    {
        return m_log.stretches.rend() -
               std::find_if(m_log.stretches.rbegin(), m_log.stretches.rend(), wasWatched);
    }

    /// Whether the fault shows nothing, or the margin has had its say.
    bool onlyWatchesTell() const
    {
        return m_belief.chanceHidden() > 0.75 && !m_log.now().erredOnWatch() &&
               (!m_belief.margin.telling() || visitStart() > 0 ||
                (mayWatch() && m_log.stretches.size() > mostMarginTrials));
    }

    bool mayLeave() const { return m_premises.canLeave && !m_log.leaveRefused; }
    bool mayWatch() const { return mayLeave() && m_premises.history; }

    Advice leave(int hours) const
    {
        const Stretch& now = m_log.now();
        return maySoak() && now.seconds < lookSeconds() && now.watch.hours == 0
                   ? Advice(Soak{lookSeconds() - now.seconds})
                   : Advice(Leave{hours});
    }

    std::optional<Advice> towardsWatch() const
    {
        if (!mayWatch() || std::ranges::count_if(m_log.stretches, wasWatched) >= mostWatches)
            return std::nullopt;
        // What was changed for this watch stays, or handling alone would seem a cure worth repeating.
        std::size_t first = m_log.stretches.size() - 1;
        while (first > 1 && m_log.stretches[first - 1].seconds == 0)
            --first;
        first = visitStart() > 0 ? visitStart() : std::min(first, mostMarginTrials);
        auto choices = possibleActions();
        for (const Stretch& each : std::span(m_log.stretches).subspan(first))
            std::erase_if(choices, [&](const Action& action) {
                if (!each.after || !action.fit)
                    return each.after.has_value();
                const Part part = action.fit->part;
                const bool takesSuspectOut = m_fitted[part] == 0 && visitStart() == 0;
                return each.after->fit && each.after->fit->part == part && !takesSuspectOut;
            });
        const auto plan = planWatch(m_premises, m_log, m_belief, choices);
        if (plan && !plan->changes.empty())
            return plan->changes.front();
        return plan && testable(m_fitted) ? std::optional(leave(plan->hours)) : std::nullopt;
    }

    Soak soak() const
    {
        // Look often at first, since then the advice changes soonest.
        const Stretch& now = m_log.now();
        if (now.seconds < shortestTrialSeconds)
            return {shortestTrialSeconds - now.seconds};
        return {std::clamp(now.seconds / 6, 2, longestLookSeconds)};
    }

    bool possible(const Action& action) const
    {
        return !among(m_log.impossible, action) && !among(m_log.postponed, action) &&
               !(action.fit && among(m_log.untestable, *action.fit));
    }

    /// The original, the spares used so far and the next new one.
    std::vector<Unit> unitsAtHand(Part part) const
    {
        std::vector<Unit> units;
        bool hasNew = false;
        for (int number = 0; number <= m_premises.kit.spares[part]; ++number) {
            const Unit unit{part, number};
            const bool isNew = !m_log.everFitted(unit) && !among(m_log.untestable, unit);
            if (possible({unit}) && !(isNew && hasNew))
                units.push_back(unit);
            // A spare that couldn't be fitted speaks for the others.
            hasNew = hasNew || isNew;
        }
        return units;
    }

    std::vector<Action> possibleActions() const
    {
        std::vector<Action> all;
        const auto reseats = std::count_if(m_log.stretches.begin(), m_log.stretches.end(),
                                           [](const Stretch& stretch) { return stretch.after == Action{}; });
        if (possible({}) && reseats < mostReseats)
            all.emplace_back();
        for (const Part part : m_premises.parts())
            for (const Unit unit : unitsAtHand(part))
                if (unit.number != m_fitted[part])
                    all.push_back({unit});
        std::erase_if(
            all, [&](const Action& action) { return !testable(m_premises.setupAfter(action, m_fitted)); });
        return all;
    }

    /// The swaps that were stated, and with at least this chance not made.
    std::vector<Action> swapsInDoubt(double chance) const
    {
        std::vector<Action> again;
        for (const Part part : partsThatSlip)
            if (const Action action{Unit{part, m_fitted[part]}};
                possible(action) && m_belief.chanceNotSwapped(part, m_fitted) > chance)
                again.push_back(action);
        return again;
    }

    std::vector<Action> actions() const
    {
        std::vector<Action> all = possibleActions();
        std::ranges::copy(swapsInDoubt(swapInDoubtAt), std::back_inserter(all));
        // Reseating again with no sign of the fault in between would look aimless, and proves nothing.
        const Stretch& now = m_log.now();
        if (now.after == Action{} && now.erroredSeconds == 0 &&
            !(m_belief.margin.telling() && m_belief.chanceActive() > 0.5))
            std::erase(all, Action{});

        // A second spare's margin would tell a little more, but not enough to unpack it.
        for (const Action& used : std::vector(all))
            if (m_belief.margin.telling() && used.fit && !used.fit->original() &&
                m_log.everFitted(*used.fit) && m_belief.chanceBad(*used.fit) < 0.05)
                std::erase_if(all, [&](const Action& action) {
                    return action.fit && action.fit->part == used.fit->part && !m_log.everFitted(*action.fit);
                });

        // A move is quick, but it changes the fabric's topology, so likelier suspects on the cable go first.
        const auto goesFirst = [&](const Action& action) {
            return action.fit && action.fit->part != Part::Nic && !m_log.substituted(action.fit->part) &&
                   m_belief.chanceBad({action.fit->part}) > m_belief.chanceBad({Part::SwitchPort});
        };
        if (!m_log.substituted(Part::SwitchPort) && std::any_of(all.begin(), all.end(), goesFirst))
            std::erase_if(
                all, [](const Action& action) { return action.fit && action.fit->part == Part::SwitchPort; });
        return all;
    }

    /// The expected time it would take to get from `setup` to the good parts.
    double secondsToRestore(const Setup& setup) const
    {
        double seconds = 0;
        for (const Part part : m_premises.parts()) {
            const bool replaceable = m_premises.kit.spares[part] > 0 && !m_premises.borrowed[part];
            const double spareStays = replaceable ? m_belief.chanceBad({part, 0}) : 0;
            seconds += m_premises.secondsFor({Unit{part}}) * (setup[part] == 0 ? spareStays : 1 - spareStays);
        }
        return seconds;
    }

    /// The soak or action with the highest gain for each second, if that is above `leastRate`.
    std::optional<Advice> bestStep(const Openness& openness, double leastRate, double sunkShare) const
    {
        const double open = openness(m_truths);
        std::optional<Advice> best;
        double bestRate = leastRate;
        const auto consider = [&](const std::optional<Action>& action) {
            const double handsOn = action ? m_premises.secondsFor(*action) : 0;
            const double restoring =
                secondsToRestore(action ? m_premises.setupAfter(*action, m_fitted) : m_fitted);
            const double extra = handsOn + restoring - secondsToRestore(m_fitted);
            const double cost = action ? stepOverhead + sunkShare * handsOn + (1 - sunkShare) * extra : 1;
            for (const Prospect& prospect :
                 forecast(m_model, m_premises, m_log, m_belief, action, openness)) {
                const double rate = (open - prospect.remaining) / (cost + prospect.seconds);
                if (rate > bestRate && handsOn + prospect.seconds + restoring <= secondsLeft()) {
                    bestRate = rate;
                    best = action ? Advice(*action) : Advice(soak());
                }
            }
        };
        const Stretch& now = m_log.now();
        if (maySoak() && (now.erroredSeconds == 0 || m_belief.chanceActive() < decisiveAt))
            consider(std::nullopt);
        if (!now.after && !m_premises.soak.skipped &&
            m_belief.chanceActive() < (m_belief.margin.telling() ? poorMarginAt
                                       : now.erroredSeconds > 0  ? reproducedAt
                                                                 : 1))
            return best;
        // What was just fitted is tried before anything else is handled, if it can tell anything.
        if (best && now.seconds == 0)
            return best;
        for (const Action& action : actions())
            consider(action);
        return best;
    }

    std::optional<Advice> mostTelling() const
    {
        return bestStep(doubt,
                        m_belief.chanceHidden() > 0.5 ? leastBitsPerSecondIfHidden : leastBitsPerSecond,
                        unavoidableShare);
    }

    bool loudFaultHadItsTime() const
    {
        const auto hides = [](const Stretch& stretch) {
            return (stretch.erroredSeconds > 0 || !stretch.after) &&
                   3 * stretch.erroredSeconds < stretch.seconds;
        };
        return std::none_of(m_log.stretches.begin(), m_log.stretches.end(), hides) &&
               m_log.secondsSoaked() + shortestProofSeconds >= loudSoakSeconds && m_claim.right > 0.9 &&
               m_claim.namesGoodPart < mostChanceOfGoodPart / 4;
    }

    /// A step that lowers the risk by more than the time it takes.
    std::optional<Advice> mostReassuring() const
    {
        const double surprise = std::max(sortingOutSeconds, m_claim.risk);
        const auto risk = [surprise](const Truths& truths) {
            return std::min(safestClaim(truths).risk, totalWeight(truths) * surprise);
        };
        return loudFaultHadItsTime() ? std::nullopt : bestStep(risk, 1, 0);
    }

    /// The unit to leave in this place: the original unless it is bad, then the best spare.
    int unitToLeave(Part part) const
    {
        const auto chanceBad = [&](Unit unit) {
            return m_log.everFitted(unit) ? m_belief.chanceBad(unit) : faultOdds(m_premises, unit);
        };
        const Unit fitted{part, m_fitted[part]};
        if (chanceBad({part, 0}) < 0.5)
            return 0;
        if (!among(m_log.untestable, fitted) && chanceBad(fitted) < 0.5)
            return fitted.number;
        Unit best{part, 0};
        for (const Unit unit : unitsAtHand(part))
            if (chanceBad(unit) < std::min(0.5, chanceBad(best)))
                best = unit;
        return best.number;
    }

    /// The seconds for which a link that seems cured must still be watched, however sure the belief is.
    int proofLeft() const
    {
        const int spell = spellSeconds();
        const int withTheseParts = std::min(shortestProofSeconds, spell) - m_log.secondsWith(m_fitted);
        // With no part to show for it, only time tells a cure from a quiet spell.
        const int inAll = m_claim.named.parts == 0 ? spell + spell / 8 - m_log.secondsSoaked() : 0;
        return std::max({shortestTrialSeconds - m_log.now().seconds, withTheseParts, inAll});
    }

    Advice closeOut() const
    {
        if (m_log.stretches.size() + 1 >= mostStretches)
            return conclude(m_premises, m_log, m_belief);

        // Where no watch could prove the changes that may have cured the link, they stay.
        const Conclusion conclusion = byBelief(m_premises, m_log, m_belief);
        const bool keepChanges = m_log.leaveRefused && conclusion.kind == VerdictKind::Inconclusive;
        // Ports go before modules, since a move can change the module too.
        for (const Part part : m_premises.parts()) {
            const Action action{Unit{part, m_premises.borrowed[part] ? 0
                                           : keepChanges             ? m_fitted[part]
                                                                     : unitToLeave(part)}};
            const bool inTime = action.fit->original() || m_premises.secondsFor(action) <= secondsLeft();
            if (action.fit->number != m_fitted[part] && possible(action) && inTime)
                return action;
        }
        if (const auto again = swapsInDoubt(0.5); !again.empty() && m_log.stretches.size() <= mostHandlings)
            return again.front();
        if (m_belief.chanceActive() < 0.5 && testable(m_fitted) && m_log.now().watch.hours == 0 &&
            proofLeft() > 0 && secondsLeft() > 0) {
            if (maySoak())
                return Soak{std::min(proofLeft(), longestLookSeconds)};
            if (conclusion.callsLinkWell())
                return Conclusion{.confidence = conclusion.confidence, .suspicion = conclusion.suspicion};
        }
        if (conclusion.callsLinkWell() && !m_log.now().tooManyOnWatch) {
            // A link that trained badly gets another try.
            if (m_log.now().marginIsPoor(m_premises.marginLimit) && among(possibleActions(), Action{}))
                return Action{};
            if (const int hours = watchHoursOwed(m_premises, m_log); hours > 0 && mayLeave())
                return leave(hours);
        }
        return conclude(m_premises, m_log, m_belief);
    }

    const FaultModel& m_model;
    const Premises& m_premises;
    const TrialLog& m_log;
    const Belief& m_belief;
    const Setup m_fitted;
    const Truths m_truths;
    const Claim m_claim;
};

} // namespace

Advice plan(const FaultModel& model, const Premises& premises, const TrialLog& log, const Belief& belief)
{
    return Planner(model, premises, log, belief).advise();
}

Conclusion conclude(const Premises& premises, const TrialLog& log, const Belief& belief)
{
    Conclusion conclusion = byBelief(premises, log, belief);
    // To the belief, one burst can explain any total of a watch.
    if (conclusion.callsLinkWell() &&
        (log.now().tooManyOnWatch || log.now().marginIsPoor(premises.marginLimit) ||
         watchHoursOwed(premises, log) > 0))
        conclusion.kind = VerdictKind::Inconclusive;
    return conclusion;
}

} // namespace lt
