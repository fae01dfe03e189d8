#pragma once

#include "base/names.h"

#include <chrono>
#include <cstdint>
#include <optional>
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

/// Why a round trip was slow. The host is the node that sends and times; the peer answers.
enum class OutlierCause { Unexplained, Host, PeerHost, PathLoss, Congestion };
constexpr auto namesOf(OutlierCause)
{
    return names("unexplained", "host", "peer_host", "path_loss", "congestion");
}

/// A round trip over the lowest threshold.
struct Outlier {
    std::uint64_t sequence = 0;
    Nanoseconds roundTrip{};
    OutlierCause cause = OutlierCause::Unexplained;

    bool operator==(const Outlier&) const = default;
};

/// What one node's kernel counted for the probe, over the stretches in which that node stalled.
struct StallEvidence {
    Nanoseconds longest{};
    std::optional<Nanoseconds> period; ///< Where most stalls came at a regular interval.
    std::uint64_t preemptions = 0;     ///< Another task took the CPU.
    std::uint64_t suspensions = 0;     ///< The probe was stopped and continued.
    std::uint64_t pageFaults = 0;
    std::uint64_t interrupts = 0;  ///< On the probe's CPU.
    std::uint64_t throttlings = 0; ///< Periods in which the cgroup's CPU quota ran out.

    bool operator==(const StallEvidence&) const = default;
};

/// Every outlier of a stretch, by cause.
struct Attribution {
    EnumMap<OutlierCause, std::uint64_t> outliers;
    StallEvidence host;
    StallEvidence peer;

    std::uint64_t total() const;
    /// Those that were stalls on either node.
    std::uint64_t stalls() const;
    bool operator==(const Attribution&) const = default;
};

enum class DamageShape { FlippedBits, Zeroed, Stale, Shifted, Garbled };
constexpr auto namesOf(DamageShape)
{
    return names("flipped_bits", "zeroed", "stale", "shifted", "garbled");
}

/// How a payload differed from what was sent.
struct Damage {
    std::uint64_t sequence = 0;
    std::uint32_t messageBytes = 0;
    std::uint32_t offset = 0; ///< Of the first wrong byte.
    DamageShape shape = DamageShape::Garbled;
    /// The bits flipped, the bytes zeroed or garbled, how many messages old, or how many bytes late
    /// (early where negative).
    std::int64_t amount = 0;
    bool atPeer = false; ///< The peer received it, not the host.

    bool operator==(const Damage&) const = default;
};

/// The round trips of at least `from` and less than `to`.
struct HistogramBin {
    Nanoseconds from{};
    Nanoseconds to{};
    std::uint64_t count = 0;

    bool operator==(const HistogramBin&) const = default;
};

/// What one queue pair carried from the host and to it, each in turn and as fast as it could.
struct Bandwidth {
    std::uint64_t sentKbps = 0;
    std::uint64_t receivedKbps = 0;
    int peerLinkMbps = 0; ///< The rate of the peer's own link; 0 where unknown.

    bool operator==(const Bandwidth&) const = default;
};

/// Where test traffic queues. A fabric may keep only some classes free of loss.
struct TrafficClass {
    int dscp = 0; ///< On RoCE.
    int serviceLevel = 0;

    bool operator==(const TrafficClass&) const = default;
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
    Attribution attribution;
    /// Large messages were streamed between the pings. Such times don't compare with idle ones.
    bool underLoad = false;
    std::uint64_t loadBytes = 0; ///< Streamed each way, and confirmed on the port's own counters.
    std::uint64_t corruptMessages = 0;
    std::optional<Damage> firstDamage;
    std::optional<Bandwidth> bandwidth; ///< Of one second under full load.

    Nanoseconds mean() const;
    bool operator==(const LatencySummary&) const = default;
};

inline constexpr std::size_t outliersKept = 4;
inline constexpr std::size_t mostThresholds = 16;

/// What no measurement could have given, as a phrase; for a summary from a node or a file. One of no round
/// trips is possible: it stands for traffic that flowed untimed.
std::optional<std::string> faultIn(const LatencySummary& latency);

/// Several stretches as one. The median is that of their medians, weighted by count; the rest is exact.
/// It is under load where any of them is.
LatencySummary combined(const std::vector<LatencySummary>& stretches);

/// Only the stretches under load, or only the idle ones, as one.
LatencySummary combined(const std::vector<LatencySummary>& stretches, bool underLoad);

/// An attribution in whole sentences.
struct Explanation {
    /// "54 of 57 outliers were stalls on node02, about every 10 ms; the link is not the cause."
    std::string headline;
    std::vector<std::string> evidence;
    std::vector<std::string> advice; ///< What to try.
};

/// Unless `judgingLink`, the headline says nothing of the link: for traffic that went another way, or a link
/// that may be faulty in other ways.
Explanation explain(const Attribution& attribution, const std::string& host, const std::string& peer,
                    bool judgingLink = true);

/// "a stall on node02", "loss on the path".
std::string causeText(OutlierCause cause, const std::string& host, const std::string& peer);

/// "Message 17 (4,096 bytes) reached node02 wrong from offset 512: shifted by 8 bytes."
std::string damageText(const Damage& damage, const std::string& host, const std::string& peer);

/// "shifted by 8 bytes"; towards the start where negative.
std::string shiftText(std::int64_t bytes);

/// "2.31 µs", "100 µs", "1.84 ms", "2.5 s".
std::string latencyText(Nanoseconds time);

} // namespace lt
