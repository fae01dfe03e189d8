#include "diagnosis/belief.h"

#include "diagnosis/candidates.h"

#include <algorithm>
#include <numeric>
#include <tuple>
#include <unordered_map>

namespace lt {
namespace {

/// Hypotheses this much less likely than the others together are dropped.
constexpr double negligible = 2e-6;

/// The chance that a fault leaves the margin as it is.
constexpr double hiddenFaultKeepsMargin = 0.25;
constexpr double loudFaultKeepsMargin = 0.6;

/// A fault that neither errs nor drops the link is one only where the margin is poor.
constexpr double marginOnlyPrior = 0.15;

Fault faultOf(const FaultModel& model, const Suspect& suspect, const ByBehaviour& weights, double total)
{
    Fault fault{.unit = suspect.unit, .dropRates = model.dropRatesOf(weights, total)};
    for (std::size_t index = 0; index < weights.size(); ++index)
        fault.hidden += model.behaviours()[index].dropRate ? weights[index] / total : 0;
    const double hides = hiddenFaultKeepsMargin * (fault.hidden - weights.back() / total) +
                         loudFaultKeepsMargin * (1 - fault.hidden);
    fault.margin = {suspect.active, 1 - hides, std::max(hides, 0.0)};
    return fault;
}

/// The likelihood of any set of stretches under one fault.
class Likelihoods {
public:
    Likelihoods(const FaultModel& model, const TrialLog& log, bool marginWasPoor)
    {
        for (const Behaviour& behaviour : model.behaviours())
            m_prior.push_back(behaviour.prior);
        m_prior.back() = marginWasPoor ? marginOnlyPrior : 0;
        for (const Stretch& stretch : log.stretches) {
            StretchFits fits{{stretch.fit.faulty(TrialFit::Fresh), stretch.fit.faulty(TrialFit::Carried)},
                             stretch.fit.healthy()};
            for (const ByBehaviour& faulty : fits.faulty)
                fits.best = std::max(fits.best, *std::max_element(faulty.begin(), faulty.end()));
            m_stretches.push_back(std::move(fits));
        }
    }

    /// Prior times likelihood, for each behaviour.
    const ByBehaviour& ofFault(StretchSet stretches)
    {
        const auto [entry, isNew] = m_cache.try_emplace(stretches, m_prior);
        for (std::size_t index = 0; isNew && index < m_stretches.size(); ++index) {
            if (!holds(stretches, index))
                continue;
            const ByBehaviour& fit = m_stretches[index].faulty[startOf(stretches, index)];
            for (std::size_t behaviour = 0; behaviour < fit.size(); ++behaviour)
                entry->second[behaviour] *= fit[behaviour];
        }
        return entry->second;
    }

    double healthyOutside(StretchSet stretches) const
    {
        double likelihood = 1;
        for (std::size_t index = 0; index < m_stretches.size(); ++index)
            likelihood *= holds(stretches, index) ? 1 : m_stretches[index].healthy;
        return likelihood;
    }

    /// No faults active in these stretches can fit better.
    double bound(StretchSet stretches) const
    {
        double likelihood = healthyOutside(stretches);
        for (std::size_t index = 0; index < m_stretches.size(); ++index)
            likelihood *= holds(stretches, index) ? m_stretches[index].best : 1;
        return likelihood;
    }

    static TrialFit::Start startOf(StretchSet stretches, std::size_t index)
    {
        return index > 0 && holds(stretches, index - 1) ? TrialFit::Carried : TrialFit::Fresh;
    }

private:
    struct StretchFits {
        std::array<ByBehaviour, 2> faulty;
        double healthy = 0;
        double best = 0;
    };

    ByBehaviour m_prior;
    std::vector<StretchFits> m_stretches;
    std::unordered_map<StretchSet, ByBehaviour> m_cache;
};

/// For each behaviour, the sum of `values` over those before it. A tie counts half.
void sumBefore(auto first, const auto& last)
{
    for (double sum = 0; first != last; ++first) {
        const double value = *first;
        *first = sum + value / 2;
        sum += value;
    }
}

void multiply(ByBehaviour& product, const ByBehaviour& factor)
{
    for (std::size_t index = 0; index < product.size(); ++index)
        product[index] *= factor[index];
}

/// Each fault's behaviour, weighted by how well the faults together fit; each sums to that fit.
///
/// Where several faults are active, the loudest is taken to account for the stretch. Given an order
/// of loudness, the sum over their behaviours is then a chain of running sums instead of a product.
std::vector<ByBehaviour> jointFit(const std::vector<Suspect>& suspects, Likelihoods& likelihoods)
{
    const std::size_t count = suspects.size();
    const std::size_t behaviours = likelihoods.ofFault(0).size();
    std::vector<ByBehaviour> marginals(count, ByBehaviour(behaviours));
    std::vector<std::size_t> order(count);
    std::iota(order.begin(), order.end(), 0);
    std::vector<const ByBehaviour*> own(count);
    std::vector<ByBehaviour> withLouder(count);
    ByBehaviour fainter;
    do {
        StretchSet explained = 0;
        for (std::size_t rank = 0; rank < count; ++rank) {
            const StretchSet active = suspects[order[rank]].active;
            own[rank] = &likelihoods.ofFault(active & ~explained);
            explained |= active;
            if (rank == 0) {
                withLouder[rank] = *own[rank];
            } else {
                withLouder[rank] = withLouder[rank - 1];
                sumBefore(withLouder[rank].begin(), withLouder[rank].end());
                multiply(withLouder[rank], *own[rank]);
            }
        }
        fainter.assign(behaviours, 1);
        for (std::size_t rank = count; rank-- > 0;) {
            ByBehaviour& marginal = marginals[order[rank]];
            for (std::size_t index = 0; index < behaviours; ++index)
                marginal[index] += withLouder[rank][index] * fainter[index];
            if (rank > 0) {
                multiply(fainter, *own[rank]);
                sumBefore(fainter.rbegin(), fainter.rend());
            }
        }
    } while (std::next_permutation(order.begin(), order.end()));
    return marginals;
}

QuietCurve average(const std::vector<QuietCurve>& curves, const ByBehaviour& weights, double total)
{
    QuietCurve mean{};
    for (std::size_t index = 0; index < curves.size(); ++index)
        for (std::size_t horizon = 0; horizon < mean.size(); ++horizon)
            mean[horizon] += weights[index] * curves[index][horizon];
    for (double& chance : mean)
        chance /= total;
    return mean;
}

/// Each behaviour's chance of staying quiet, in the present stretch and in the next.
struct Outlook {
    std::array<std::vector<QuietCurve>, 2> goingOn;
    std::array<std::vector<QuietCurve>, 2> afterHandling;

    Outlook(const TrialFit& fit, double handlingSeconds)
    {
        const TrialFit next = fit.next(handlingSeconds);
        for (const auto start : {TrialFit::Fresh, TrialFit::Carried}) {
            goingOn[start] = fit.quietAhead(start);
            afterHandling[start] = next.quietAhead(start);
        }
    }

    void addTo(Fault& fault, std::size_t now, const ByBehaviour& behaviour, double total) const
    {
        const StretchSet active = fault.margin.active;
        fault.active = holds(active, now);
        if (fault.active)
            fault.goingOn = average(goingOn[Likelihoods::startOf(active, now)], behaviour, total);
        fault.afterHandling = average(afterHandling[Likelihoods::startOf(active, now + 1)], behaviour, total);
    }
};

double chanceOfFault(const Belief& belief, const auto& matches)
{
    double chance = 0;
    for (const Hypothesis& hypothesis : belief.hypotheses)
        if (std::any_of(hypothesis.faults.begin(), hypothesis.faults.end(), matches))
            chance += hypothesis.probability;
    return chance;
}

} // namespace

Belief weigh(const FaultModel& model, const Premises& premises, const TrialLog& log)
{
    Likelihoods likelihoods(model, log, log.marginWasPoor(premises.marginLimit));
    const Outlook outlook(log.now().fit, premises.secondsFor(Action{}));
    const ByBehaviour& prior = likelihoods.ofFault(0);
    Belief belief{.unknownFault = average(outlook.afterHandling[TrialFit::Fresh], prior, 1 + prior.back()),
                  .margin = {premises, log}};

    const std::vector<Candidate> candidates = candidatesFor(premises, log);
    std::vector<std::tuple<double, double, const Candidate*>> byBound;
    byBound.reserve(candidates.size());
    std::vector<MarginSuspect> margins;
    for (const Candidate& candidate : candidates) {
        margins.clear();
        for (const Suspect& suspect : candidate.suspects)
            margins.push_back({suspect.active});
        const double marginBound = belief.margin.bound(margins);
        byBound.emplace_back(candidate.prior * likelihoods.bound(candidate.active()) * marginBound,
                             marginBound, &candidate);
    }
    std::sort(byBound.begin(), byBound.end(), std::greater<>());

    double total = 0;
    for (const auto& [bound, marginBound, candidate] : byBound) {
        if (bound <= total * negligible)
            break;
        const auto behaviours = jointFit(candidate->suspects, likelihoods);
        const double fit =
            behaviours.empty() ? 1 : std::accumulate(behaviours[0].begin(), behaviours[0].end(), 0.0);
        Hypothesis hypothesis{candidate->prior * likelihoods.healthyOutside(candidate->active()) * fit};
        if (hypothesis.probability * marginBound <= total * negligible)
            continue;
        margins.clear();
        for (std::size_t index = 0; index < behaviours.size(); ++index)
            margins.push_back(
                hypothesis.faults
                    .emplace_back(faultOf(model, candidate->suspects[index], behaviours[index], fit))
                    .margin);
        hypothesis.probability *= belief.margin.of(margins);
        if (hypothesis.probability <= total * negligible)
            continue;
        for (std::size_t index = 0; index < behaviours.size(); ++index)
            outlook.addTo(hypothesis.faults[index], log.stretches.size() - 1, behaviours[index], fit);
        total += hypothesis.probability;
        belief.hypotheses.push_back(std::move(hypothesis));
    }
    for (Hypothesis& hypothesis : belief.hypotheses)
        hypothesis.probability /= total;
    return belief;
}

double Belief::chanceBad(Unit unit) const
{
    return chanceOfFault(*this, [unit](const Fault& fault) { return fault.unit == unit; });
}

double Belief::chanceActive() const
{
    return chanceOfFault(*this, [](const Fault& fault) { return fault.active; });
}

double Belief::chanceNotSwapped(Part part, const Setup& fitted) const
{
    return chanceOfFault(*this, [&](const Fault& fault) {
        return fault.unit && fault.unit->part == part && fault.active != (fault.unit->number == fitted[part]);
    });
}

double Belief::chanceHidden() const
{
    double chance = 0;
    for (const Hypothesis& hypothesis : hypotheses)
        if (!hypothesis.faults.empty())
            chance += hypothesis.probability * std::ranges::max(hypothesis.faults, {}, &Fault::hidden).hidden;
    return chance;
}

Suspicion Belief::suspicion() const
{
    Suspicion shares;
    for (const Part part : valuesOf<Part>())
        shares.parts[part] = chanceBad({part, 0});
    shares.contact = chanceOfFault(*this, [](const Fault& fault) { return !fault.unit; });
    shares.nothing = std::max(0.0, 1 - chanceOfFault(*this, [](const Fault& fault) {
                                       return !fault.unit || fault.unit->original();
                                   }));
    return shares;
}

} // namespace lt
