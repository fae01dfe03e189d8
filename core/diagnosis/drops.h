#pragma once

#include <array>
#include <cstdint>

namespace lt {

/// How often a link went down by itself in some time.
struct DropCount {
    double hours = 0;
    std::uint64_t drops = 0;

    /// More than a healthy link has. Minutes of quiet can't clear such a link.
    bool repeated() const;
    bool operator==(const DropCount&) const = default;
};

/// The drops an hour that a fault may cause. The first stands for a healthy link.
inline constexpr std::array dropRates{0.0, 1 / 40.0, 1 / 18.0, 1 / 8.0, 0.28, 0.6, 1.3, 3.0, 7.0, 16.0, 40.0};

using ByDropRate = std::array<double, dropRates.size()>;

/// The share of each rate among the faults that drop a link.
const ByDropRate& dropRateShares();

/// How well each rate explains the count, on any scale. `otherCause` is the chance that something else
/// dropped a healthy link, such as work on its switch.
ByDropRate fitOf(const DropCount& count, double otherCause);

/// The chance of at most `drops` in `hours`, for a fault that has each rate with the given chance.
double chanceOfAtMost(std::uint64_t drops, double hours, const ByDropRate& chances);

double weighted(const ByDropRate& values, const ByDropRate& weights);

} // namespace lt
