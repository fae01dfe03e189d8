#pragma once

#include <chrono>
#include <cstdint>
#include <string>
#include <vector>

namespace lt {

using Nanoseconds = std::chrono::nanoseconds;

/// How many round trips took longer than a threshold.
struct OverThreshold {
    Nanoseconds threshold{};
    std::uint64_t count = 0;

    bool operator==(const OverThreshold&) const = default;
};

struct Outlier {
    std::uint64_t sequence = 0;
    Nanoseconds roundTrip{};

    bool operator==(const Outlier&) const = default;
};

/// Whole round trips of a stretch of ping-pong. Every message is counted.
struct LatencySummary {
    std::uint64_t count = 0;
    Nanoseconds min{};
    Nanoseconds median{};
    Nanoseconds max{};
    Nanoseconds total{};
    std::vector<OverThreshold> over;
    std::vector<Outlier> outliers; ///< The worst few over the lowest threshold, worst first.

    bool operator==(const LatencySummary&) const = default;
};

inline constexpr std::size_t outliersKept = 4;

/// Several stretches as one. The median is that of their medians, weighted by count; the rest is exact.
LatencySummary combined(const std::vector<LatencySummary>& stretches);

/// "2.31 µs", "100 µs", "1.84 ms", "2.5 s".
std::string latencyText(Nanoseconds time);

} // namespace lt
