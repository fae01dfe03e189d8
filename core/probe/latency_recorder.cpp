#include "probe/latency_recorder.h"

#include <algorithm>
#include <bit>

namespace lt::probe {

LatencyRecorder::LatencyRecorder(const std::vector<Nanoseconds>& thresholds)
{
    for (const auto threshold : thresholds) {
        m_summary.over.push_back({threshold});
        m_lowestThreshold = std::min(m_lowestThreshold, threshold);
    }
    m_summary.outliers.reserve(outliersKept + 1);
}

std::size_t LatencyRecorder::bucketOf(Nanoseconds time)
{
    const auto value = static_cast<std::uint64_t>(time.count());
    const int shift = std::max(0, 63 - std::countl_zero(value) - stepBits);
    return (static_cast<std::size_t>(shift) << stepBits) + (value >> shift);
}

Nanoseconds LatencyRecorder::middleOf(std::size_t bucket)
{
    const std::size_t shift = std::max<std::size_t>(bucket >> stepBits, 1) - 1;
    const std::uint64_t lowest = (bucket - (shift << stepBits)) << shift;
    return Nanoseconds(lowest + (std::uint64_t{1} << shift) / 2);
}

void LatencyRecorder::record(std::uint64_t sequence, Nanoseconds roundTrip)
{
    ++m_buckets[bucketOf(roundTrip)];
    m_summary.min = m_summary.count == 0 ? roundTrip : std::min(m_summary.min, roundTrip);
    m_summary.max = std::max(m_summary.max, roundTrip);
    m_summary.total += roundTrip;
    ++m_summary.count;
    if (roundTrip <= m_lowestThreshold)
        return;
    for (auto& over : m_summary.over)
        over.count += roundTrip > over.threshold ? 1 : 0;
    keepOutlier({sequence, roundTrip});
}

void LatencyRecorder::keepOutlier(Outlier outlier)
{
    auto& worst = m_summary.outliers;
    const auto place = std::find_if(worst.begin(), worst.end(),
                                    [&](const Outlier& kept) { return kept.roundTrip < outlier.roundTrip; });
    worst.insert(place, outlier);
    if (worst.size() > outliersKept)
        worst.pop_back();
}

LatencySummary LatencyRecorder::take()
{
    LatencySummary summary = m_summary;
    std::size_t bucket = 0;
    for (std::uint64_t seen = m_buckets[0]; seen < summary.count - summary.count / 2;)
        seen += m_buckets[++bucket];
    summary.median = std::clamp(middleOf(bucket), summary.min, summary.max);

    m_buckets.fill(0);
    m_summary.count = 0;
    m_summary.min = m_summary.max = m_summary.total = {};
    m_summary.outliers.clear();
    for (auto& over : m_summary.over)
        over.count = 0;
    return summary;
}

} // namespace lt::probe
