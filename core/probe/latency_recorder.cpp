#include "probe/latency_recorder.h"

#include <numeric>

namespace lt::probe {

LatencyRecorder::LatencyRecorder(const std::vector<Nanoseconds>& thresholds)
{
    for (const auto threshold : thresholds) {
        m_over.push_back({threshold});
        m_lowestThreshold = std::min(m_lowestThreshold, threshold);
    }
}

std::uint64_t LatencyRecorder::startOf(std::size_t bucket)
{
    const std::size_t shift = std::max<std::size_t>(bucket >> stepBits, 1) - 1;
    return (bucket - (shift << stepBits)) << shift;
}

void LatencyRecorder::add(const LatencyRecorder& other)
{
    m_count += other.m_count;
    m_total += other.m_total;
    m_min = std::min(m_min, other.m_min);
    m_max = std::max(m_max, other.m_max);
    for (std::size_t index = 0; index < m_over.size(); ++index)
        m_over[index].count += other.m_over[index].count;
    for (std::size_t bucket = 0; bucket < m_buckets.size(); ++bucket)
        m_buckets[bucket] += other.m_buckets[bucket];
}

void LatencyRecorder::clear()
{
    m_buckets.fill(0);
    m_count = 0;
    m_total = m_max = {};
    m_min = Nanoseconds::max();
    for (auto& over : m_over)
        over.count = 0;
}

Nanoseconds LatencyRecorder::percentile(std::uint64_t parts) const
{
    const auto rank = (m_count * parts + 9'999) / 10'000;
    if (rank == m_count)
        return m_max;
    std::size_t bucket = 0;
    for (auto seen = m_buckets[0]; seen < rank;)
        seen += m_buckets[++bucket];
    return std::clamp(Nanoseconds(std::midpoint(startOf(bucket), startOf(bucket + 1))), m_min, m_max);
}

std::vector<HistogramBin> LatencyRecorder::histogram() const
{
    constexpr std::size_t width = (1U << stepBits) / 8;
    std::vector<HistogramBin> bins;
    for (std::size_t bucket = 0; bucket + width < m_buckets.size(); bucket += width)
        if (const auto count =
                std::accumulate(&m_buckets[bucket], &m_buckets[bucket + width], std::uint64_t{0}))
            bins.push_back({Nanoseconds(startOf(bucket)), Nanoseconds(startOf(bucket + width)), count});
    return bins;
}

void LatencyRecorder::summarise(LatencySummary& summary) const
{
    summary.count = m_count;
    summary.min = std::min(m_min, m_max);
    summary.median = percentile(5'000);
    summary.max = m_max;
    summary.total = m_total;
    summary.over = m_over;
}

} // namespace lt::probe
