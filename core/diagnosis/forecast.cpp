#include "diagnosis/forecast.h"

#include "diagnosis/priors.h"

#include <algorithm>

namespace lt {
namespace {

/// The louder of two faults, as the belief takes it.
QuietCurve louder(QuietCurve a, const QuietCurve& b)
{
    for (std::size_t index = 0; index < a.size(); ++index)
        a[index] = std::min(a[index], b[index]);
    return a;
}

/// For each truth, its weight and the part of it that stays quiet up to each horizon.
struct Futures {
    Truths truths;
    std::vector<QuietCurve> quiet;

    void add(Truth truth, double weight, const QuietCurve& curve)
    {
        std::size_t index = 0;
        while (index < truths.size() && truths[index].truth != truth)
            ++index;
        if (index == truths.size()) {
            truths.push_back({truth});
            quiet.emplace_back();
        }
        truths[index].weight += weight;
        for (std::size_t horizon = 0; horizon < curve.size(); ++horizon)
            quiet[index][horizon] += weight * curve[horizon];
    }
};

/// The link after an action.
struct NextLink {
    Action action;
    Setup before;
    Setup setup;

    /// A part that isn't touched stays as it really is, which a slip can make other than `setup` says.
    bool has(const Fault& fault) const
    {
        const Part part = fault.unit->part;
        const bool touched = before[part] != setup[part] || (action.fit && action.fit->part == part);
        return touched ? setup[part] == fault.unit->number : fault.active;
    }
};

/// Whether the next stretch's margin will be good. A poor one counts as an error would.
class MarginOutlook {
public:
    MarginOutlook(const Belief& belief, const TrialLog& log, const NextLink& link)
        : m_now(belief.margin), m_next(log.stretches.size()), m_link(link)
    {
        if (m_now.telling())
            m_good = m_now.withGoodStretch(m_next, link.setup);
    }

    QuietCurve applied(QuietCurve curve, const Hypothesis& hypothesis, bool contactLasts) const
    {
        if (!m_good)
            return curve;
        std::vector<MarginSuspect> suspects;
        for (const Fault& fault : hypothesis.faults) {
            const bool active = fault.unit ? m_link.has(fault) : contactLasts;
            suspects.emplace_back(fault.margin).active |= active ? StretchSet{1} << m_next : 0;
        }
        const double good = std::min(1.0, m_good->of(suspects) / m_now.of(suspects));
        for (std::size_t index = 0; index < curve.size(); ++index)
            curve[index] *= horizons[index] >= m_now.telling()->secondsToShow() ? good : 1;
        return curve;
    }

private:
    const MarginFit& m_now;
    std::size_t m_next;
    NextLink m_link;
    std::optional<MarginFit> m_good;
};

Futures futuresOfSoak(const FaultModel& model, const Belief& belief)
{
    Futures futures;
    for (const Hypothesis& hypothesis : belief.hypotheses) {
        QuietCurve curve = model.healthyQuiet();
        for (const Fault& fault : hypothesis.faults)
            if (fault.active)
                curve = louder(curve, fault.goingOn);
        futures.add(truthOf(hypothesis), hypothesis.probability, curve);
    }
    return futures;
}

Futures futuresOfAction(const FaultModel& model, const Premises& premises, const TrialLog& log,
                        const Belief& belief, const Action& action)
{
    const Setup setup = premises.setupAfter(action, log.now().setup);
    const auto survival = contactSurvival(log, {&action, 1});
    const double contactLasts = survival.back() / survival[survival.size() - 2];
    double newUnitsGood = 1;
    for (const Unit unit : unitsChanged(log.now().setup, setup))
        if (!log.everFitted(unit))
            newUnitsGood /= 1 + faultOdds(premises, unit);

    const NextLink link{action, log.now().setup, setup};
    const MarginOutlook margin(belief, log, link);
    Futures futures;
    const auto add = [&](Truth truth, double weight, const QuietCurve& curve) {
        futures.add(truth, weight * newUnitsGood, curve);
        futures.add(truth, weight * (1 - newUnitsGood), louder(curve, belief.unknownFault));
    };
    for (const Hypothesis& hypothesis : belief.hypotheses) {
        QuietCurve ofParts = model.healthyQuiet();
        const Fault* contact = nullptr;
        for (const Fault& fault : hypothesis.faults) {
            if (fault.unit && link.has(fault))
                ofParts = louder(ofParts, fault.afterHandling);
            else if (!fault.unit && fault.active)
                contact = &fault;
        }
        const unsigned parts = truthOf(hypothesis).parts;
        const double lasts = contact ? contactLasts : 0;
        add({parts, false}, hypothesis.probability * (1 - lasts), margin.applied(ofParts, hypothesis, false));
        if (contact)
            add({parts, true}, hypothesis.probability * lasts,
                margin.applied(louder(ofParts, contact->afterHandling), hypothesis, true));
    }
    return futures;
}

} // namespace

std::array<Prospect, horizons.size()> forecast(const FaultModel& model, const Premises& premises,
                                               const TrialLog& log, const Belief& belief,
                                               const std::optional<Action>& action, const Openness& openness)
{
    const Futures futures =
        action ? futuresOfAction(model, premises, log, belief, *action) : futuresOfSoak(model, belief);

    std::array<Prospect, horizons.size()> prospects;
    Truths stillQuiet = futures.truths;
    Truths erring = futures.truths;
    double afterErrors = 0;
    double seconds = 0;
    for (std::size_t horizon = 0; horizon < horizons.size(); ++horizon) {
        const int span = horizons[horizon] - (horizon > 0 ? horizons[horizon - 1] : 0);
        for (std::size_t index = 0; index < stillQuiet.size(); ++index) {
            const double quiet = futures.quiet[index][horizon];
            erring[index].weight = std::max(0.0, stillQuiet[index].weight - quiet);
            stillQuiet[index].weight = quiet;
            seconds += span * quiet + (span + 1) * erring[index].weight / 2;
        }
        afterErrors += openness(erring);
        prospects[horizon] = {seconds, afterErrors + openness(stillQuiet)};
    }
    return prospects;
}

} // namespace lt
