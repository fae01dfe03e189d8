#include "diagnosis/truths.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace lt {
namespace {

// What mistakes cost, as time worth spending to avoid one. These two set the balance between
// speed and certainty.
constexpr double wrongVerdictSeconds = 95 * 60;
constexpr double goodPartReturnedSeconds = 1140 * 60;

constexpr double leastConfidence = 0.75;
/// Where the part has no spare, nothing more can be learnt, and the verdict says how it was reached.
constexpr double mostChanceOfGoodPartByElimination = 0.05;

} // namespace

double totalWeight(const Truths& truths)
{
    double total = 0;
    for (const auto& each : truths)
        total += each.weight;
    return total;
}

void add(Truths& truths, Truth truth, double weight)
{
    if (const auto known = std::ranges::find(truths, truth, &WeightedTruth::truth); known != truths.end())
        known->weight += weight;
    else
        truths.push_back({truth, weight});
}

Truth truthOf(const Hypothesis& hypothesis)
{
    Truth truth;
    for (const Fault& fault : hypothesis.faults) {
        if (!fault.unit)
            truth.contactLeft = fault.active;
        else if (fault.unit->original())
            truth.parts |= 1U << static_cast<unsigned>(fault.unit->part);
    }
    return truth;
}

Truths truthsOf(const Belief& belief)
{
    Truths truths;
    for (const Hypothesis& hypothesis : belief.hypotheses)
        add(truths, truthOf(hypothesis), hypothesis.probability);
    return truths;
}

bool Claim::isSureEnough(bool byElimination, double weight) const
{
    return right >= leastConfidence * weight &&
           namesGoodPart <=
               weight * (byElimination ? mostChanceOfGoodPartByElimination : mostChanceOfGoodPart);
}

double Claim::riskOfNone(double weight)
{
    return wrongVerdictSeconds * weight;
}

Claim safestClaim(const Truths& truths)
{
    const double total = totalWeight(truths);
    const auto claiming = [&](unsigned parts) {
        Claim claim{{parts}};
        for (const auto& [truth, weight] : truths) {
            claim.right += truth == claim.named ? weight : 0;
            claim.namesGoodPart += (parts & ~truth.parts) != 0 ? weight : 0;
        }
        claim.risk =
            wrongVerdictSeconds * (total - claim.right) + goodPartReturnedSeconds * claim.namesGoodPart;
        return claim;
    };
    Claim safest = claiming(0);
    for (const auto& each : truths)
        if (const Claim claim = claiming(each.truth.parts); claim.risk < safest.risk)
            safest = claim;
    return safest;
}

double doubt(const Truths& truths)
{
    const double total = totalWeight(truths);
    double bits = 0;
    for (const auto& each : truths)
        if (each.weight > total * 1e-12)
            bits += each.weight * std::log2(total / each.weight);
    return bits;
}

} // namespace lt
