#pragma once

#include "link/latency.h"

#include <algorithm>
#include <array>
#include <bit>

namespace lt::probe {

/// Counts round trips in constant memory. Percentiles are within 1% (a log-linear histogram); the
/// rest is exact.
class LatencyRecorder {
public:
    explicit LatencyRecorder(const std::vector<Nanoseconds>& thresholds);

    /// True for an outlier. Never allocates.
    bool record(Nanoseconds roundTrip)
    {
        ++m_buckets[bucketOf(roundTrip)];
        ++m_count;
        m_total += roundTrip;
        m_min = std::min(m_min, roundTrip);
        m_max = std::max(m_max, roundTrip);
        if (roundTrip <= m_lowestThreshold)
            return false;
        for (auto& over : m_over)
            over.count += roundTrip > over.threshold ? 1 : 0;
        return true;
    }

    /// `other` has the same thresholds.
    void add(const LatencyRecorder& other);
    void clear();

    std::uint64_t count() const { return m_count; }
    Nanoseconds lowestThreshold() const { return m_lowestThreshold; }
    /// The shortest time that `parts` in 10,000 of the round trips kept to.
    Nanoseconds percentile(std::uint64_t parts) const;
    /// Eight bins to each doubling, without the empty ones.
    std::vector<HistogramBin> histogram() const;
    /// Sets the counts and times, and leaves the outliers and their causes.
    void summarise(LatencySummary& summary) const;

private:
    static constexpr int stepBits = 6; ///< Each power of two is cut into 64 buckets.

    static std::size_t bucketOf(Nanoseconds time)
    {
        const auto value = static_cast<std::uint64_t>(time.count());
        const int shift = 63 - stepBits - std::countl_zero(value | 1U << stepBits);
        return (static_cast<std::size_t>(shift) << stepBits) + (value >> shift);
    }
    static std::uint64_t startOf(std::size_t bucket);

    std::uint64_t m_count = 0;
    Nanoseconds m_total{};
    Nanoseconds m_min = Nanoseconds::max();
    Nanoseconds m_max{};
    Nanoseconds m_lowestThreshold = Nanoseconds::max();
    std::vector<OverThreshold> m_over;
    std::array<std::uint64_t, (64 - stepBits) << stepBits> m_buckets{};
};

} // namespace lt::probe
