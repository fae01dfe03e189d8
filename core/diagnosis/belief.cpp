#include "diagnosis/belief.h"

#include "diagnosis/candidates.h"

#include <algorithm>
#include <numeric>
#include <unordered_map>

namespace lt {
namespace {

/// Hypotheses this much less likely than the others together are dropped.
constexpr double negligible = 2e-6;

/// The likelihood of any set of stretches under one fault.
class Likelihoods {
public:
    Likelihoods(const FaultModel& model, const TrialLog& log)
    {
        for (const Behaviour& behaviour : model.behaviours())
            m_prior.push_back(behaviour.prior);
        for (const Stretch& stretch : log.stretches) {
            Fits fits{{stretch.fit.faulty(TrialFit::Fresh), stretch.fit.faulty(TrialFit::Carried)},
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
    struct Fits {
        std::array<ByBehaviour, 2> faulty;
        double healthy = 0;
        double best = 0;
    };

    ByBehaviour m_prior;
    std::vector<Fits> m_stretches;
    std::unordered_map<StretchSet, ByBehaviour> m_cache;
};

/// For each behaviour, the sum of `values` over those before it. A tie counts half.
void sumBefore(auto first, auto last)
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

    Fault of(const Suspect& suspect, std::size_t now, const ByBehaviour& behaviour, double total) const
    {
        Fault fault{suspect.unit, holds(suspect.active, now)};
        if (fault.active)
            fault.goingOn = average(goingOn[Likelihoods::startOf(suspect.active, now)], behaviour, total);
        fault.afterHandling =
            average(afterHandling[Likelihoods::startOf(suspect.active, now + 1)], behaviour, total);
        return fault;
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
    Likelihoods likelihoods(model, log);
    const Outlook outlook(log.now().fit, premises.secondsFor(Action{}));

    const std::vector<Candidate> candidates = candidatesFor(premises, log);
    std::vector<std::pair<double, const Candidate*>> byBound;
    byBound.reserve(candidates.size());
    for (const Candidate& candidate : candidates)
        byBound.emplace_back(candidate.prior * likelihoods.bound(candidate.active()), &candidate);
    std::sort(byBound.begin(), byBound.end(), std::greater<>());

    Belief belief{.unknownFault = average(outlook.afterHandling[TrialFit::Fresh], likelihoods.ofFault(0), 1)};
    double total = 0;
    for (const auto& [bound, candidate] : byBound) {
        if (bound <= total * negligible)
            break;
        const auto behaviours = jointFit(candidate->suspects, likelihoods);
        const double fit =
            behaviours.empty() ? 1 : std::accumulate(behaviours[0].begin(), behaviours[0].end(), 0.0);
        Hypothesis hypothesis{candidate->prior * likelihoods.healthyOutside(candidate->active()) * fit};
        if (hypothesis.probability <= total * negligible)
            continue;
        for (std::size_t index = 0; index < behaviours.size(); ++index)
            hypothesis.faults.push_back(
                outlook.of(candidate->suspects[index], log.stretches.size() - 1, behaviours[index], fit));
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
