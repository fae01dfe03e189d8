#pragma once

#include "diagnosis/belief.h"

namespace lt {

/// What a verdict must get right: the bad original parts, and whether a bad contact is left.
struct Truth {
    unsigned parts = 0; ///< A bit for each Part.
    bool contactLeft = false;

    bool has(Part part) const { return (parts >> static_cast<unsigned>(part) & 1) != 0; }
    bool operator==(const Truth&) const = default;
};

Truth truthOf(const Hypothesis& hypothesis);

struct WeightedTruth {
    Truth truth;
    double weight = 0;
};

/// Each truth once. The weights need not add up to 1; the measures below scale with their sum.
using Truths = std::vector<WeightedTruth>;

void add(Truths& truths, Truth truth, double weight);
double totalWeight(const Truths& truths);
Truths truthsOf(const Belief& belief);

/// Naming a set of parts, and what that stakes.
struct Claim {
    Truth named;
    double right = 0;
    double namesGoodPart = 0;
    double risk = 0; ///< The expected cost of being wrong, in seconds of a technician's time.

    /// Whether it may be a verdict. The truths' weights add up to `weight`.
    bool isSureEnough(bool byElimination, double weight = 1) const;
    /// What it costs to end with no verdict.
    static double riskOfNone(double weight);
};

/// The most that a verdict may stake on a part that was swapped.
inline constexpr double mostChanceOfGoodPart = 0.02;

/// The claim with the least risk.
Claim safestClaim(const Truths& truths);

/// Entropy, in bits.
double doubt(const Truths& truths);

} // namespace lt
