#pragma once

#include "probe/host_evidence.h"
#include "probe/transport.h"

#include <deque>

namespace lt::probe {

/// A round trip over the lowest threshold, as the leader saw it.
struct SlowTrip {
    std::uint64_t sequence = 0;
    Nanoseconds at{};
    Nanoseconds roundTrip{};
    Nanoseconds ownDelay{}; ///< The gaps in the leader's loop, beyond those that every message has.
};

/// The same for the responder's loop, from the answer before up to the answer to `sequence`.
struct LoggedGap {
    std::uint64_t sequence = 0;
    Nanoseconds delay{};
};

/// All that both probes noted during some pings. The lists are in the order of their sequence numbers.
struct Batch {
    std::span<const SlowTrip> trips;
    std::span<const LoggedGap> peerGaps;
    Nanoseconds best{}; ///< The shortest round trip.
    HostCounts host;
    HostCounts peer;
    PathCounts path; ///< The rises on both nodes.
};

/// Finds a regular interval among a node's latest stalls.
class Rhythm {
public:
    void add(Nanoseconds at, Nanoseconds length);
    std::optional<Nanoseconds> period() const;

private:
    std::optional<Nanoseconds> periodOfThoseOver(Nanoseconds length) const;

    std::deque<std::pair<Nanoseconds, Nanoseconds>> m_stalls;
};

/// Puts each outlier down to a cause. docs/latency.md gives the rules.
class Attributor {
public:
    /// Adds the batch to `attribution`, and returns its trips with their causes.
    std::vector<protocol::TimedOutlier> attribute(const Batch& batch, Attribution& attribution);

private:
    Rhythm m_hostRhythm;
    Rhythm m_peerRhythm;
};

} // namespace lt::probe
