#pragma once

#include "link/latency.h"

#include <array>

namespace lt::probe {

/// Counts round trips in constant memory. The median is within 1% (a log-linear histogram); the
/// rest is exact.
class LatencyRecorder {
public:
    explicit LatencyRecorder(const std::vector<Nanoseconds>& thresholds);

    /// Never allocates.
    void record(std::uint64_t sequence, Nanoseconds roundTrip);

    /// What was recorded since the last call.
    LatencySummary take();

private:
    static constexpr int stepBits = 6; ///< Each power of two is cut into 64 buckets.

    static std::size_t bucketOf(Nanoseconds time);
    static Nanoseconds middleOf(std::size_t bucket);
    void keepOutlier(Outlier outlier);

    std::array<std::uint64_t, (64 - stepBits) << stepBits> m_buckets{};
    LatencySummary m_summary;
    Nanoseconds m_lowestThreshold = Nanoseconds::max();
};

} // namespace lt::probe
