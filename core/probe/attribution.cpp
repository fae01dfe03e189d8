#include "probe/attribution.h"

#include <algorithm>

namespace lt::probe {
namespace {

Nanoseconds loggedFor(std::span<const LoggedGap> gaps, std::uint64_t sequence)
{
    Nanoseconds sum{};
    auto gap = std::partition_point(gaps.begin(), gaps.end(),
                                    [&](const LoggedGap& each) { return each.sequence < sequence; });
    for (; gap != gaps.end() && gap->sequence == sequence; ++gap)
        sum += gap->delay;
    return sum;
}

/// A gap inside the responder's send may have come after the answer had left. It then delays the next.
Nanoseconds peerDelayOf(const Batch& batch, std::size_t index)
{
    const auto sequence = batch.trips[index].sequence;
    auto carried = loggedFor(batch.peerGaps, sequence - 1);
    if (index > 0 && batch.trips[index - 1].sequence == sequence - 1)
        carried -= batch.trips[index - 1].roundTrip;
    return loggedFor(batch.peerGaps, sequence) + std::max(carried, Nanoseconds());
}

void addHostCounts(StallEvidence& evidence, const HostCounts& counts, const Rhythm& rhythm)
{
    evidence.period = rhythm.period();
    evidence.preemptions += counts.preemptions;
    evidence.suspensions += counts.suspensions;
    evidence.pageFaults += counts.pageFaults;
    evidence.interrupts += counts.interrupts;
    evidence.throttlings += counts.throttlings;
}

/// Counters tell only how often, so each rise explains one outlier, the worst first.
void blamePath(std::vector<Outlier*> open, const Batch& batch)
{
    std::sort(open.begin(), open.end(),
              [](const Outlier* a, const Outlier* b) { return a->roundTrip > b->roundTrip; });
    auto left = batch.path;
    for (auto* outlier : open) {
        // Sending again takes at least another round trip.
        if (left.losses > 0 && outlier->roundTrip >= 2 * batch.best) {
            outlier->cause = OutlierCause::PathLoss;
            --left.losses;
        } else if (left.congestion > 0) {
            outlier->cause = OutlierCause::Congestion;
            --left.congestion;
        }
    }
}

} // namespace

void Rhythm::add(Nanoseconds at, Nanoseconds length)
{
    constexpr std::size_t remembered = 256;
    m_stalls.emplace_back(at, length);
    while (m_stalls.size() > remembered || at - m_stalls.front().first > std::chrono::minutes(2))
        m_stalls.pop_front();
}

std::optional<Nanoseconds> Rhythm::period() const
{
    // Long regular stalls may hide among short chance ones.
    Nanoseconds longest{};
    for (const auto& [at, length] : m_stalls)
        longest = std::max(longest, length);
    for (const auto shortest : {Nanoseconds(), longest / 16, longest / 4, longest / 2})
        if (const auto found = periodOfThoseOver(shortest))
            return found;
    return std::nullopt;
}

std::optional<Nanoseconds> Rhythm::periodOfThoseOver(Nanoseconds length) const
{
    std::vector<Nanoseconds> intervals;
    std::optional<Nanoseconds> before;
    for (const auto& [at, stall] : m_stalls) {
        if (stall < length)
            continue;
        if (before)
            intervals.push_back(at - *before);
        before = at;
    }
    constexpr std::size_t fewest = 5;
    if (intervals.size() < fewest)
        return std::nullopt;
    std::sort(intervals.begin(), intervals.end());
    const auto middle = intervals[intervals.size() / 2];
    const auto regular =
        static_cast<std::size_t>(std::count_if(intervals.begin(), intervals.end(), [&](Nanoseconds each) {
            return std::chrono::abs(each - middle) <= middle / 10;
        }));
    return regular >= fewest && 3 * regular >= 2 * intervals.size() ? std::optional(middle) : std::nullopt;
}

std::vector<protocol::TimedOutlier> Attributor::attribute(const Batch& batch, Attribution& attribution)
{
    std::vector<protocol::TimedOutlier> outliers;
    outliers.reserve(batch.trips.size());
    std::vector<Outlier*> open;
    bool hostStalled = false;
    bool peerStalled = false;
    for (std::size_t index = 0; index < batch.trips.size(); ++index) {
        const auto& trip = batch.trips[index];
        outliers.push_back({trip.at, {trip.sequence, trip.roundTrip}});
        auto& outlier = outliers.back().outlier;
        const auto excess = trip.roundTrip - batch.best;
        // Over a threshold that was set too low for this path, there may be nothing to explain.
        if (excess <= batch.best / 4)
            continue;
        const auto peerDelay = peerDelayOf(batch, index);
        if (trip.ownDelay + peerDelay < excess / 2) {
            open.push_back(&outlier);
            continue;
        }
        const bool here = trip.ownDelay >= peerDelay;
        const auto stall = std::min(here ? trip.ownDelay : peerDelay, excess);
        outlier.cause = here ? OutlierCause::Host : OutlierCause::PeerHost;
        (here ? hostStalled : peerStalled) = true;
        (here ? m_hostRhythm : m_peerRhythm).add(trip.at, stall);
        auto& longest = (here ? attribution.host : attribution.peer).longest;
        longest = std::max(longest, stall);
    }
    blamePath(std::move(open), batch);

    for (const auto& each : outliers)
        ++attribution.outliers[each.outlier.cause];
    if (hostStalled)
        addHostCounts(attribution.host, batch.host, m_hostRhythm);
    if (peerStalled)
        addHostCounts(attribution.peer, batch.peer, m_peerRhythm);
    return outliers;
}

} // namespace lt::probe
