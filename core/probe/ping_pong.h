#pragma once

#include "probe/loss.h"
#include "probe/path_counters.h"
#include "probe/placement.h"

namespace lt::probe {

/// The size of the pings outside a sweep.
inline constexpr std::uint32_t soakPingBytes = 64;

/// What both ends of a ping-pong run on.
struct PingPongEnd {
    Transport& transport;
    Placement placement;
    std::optional<PacketCounter> packets; ///< With it, the leader pauses each second to count loss.
    std::stop_token stop;
};

/// Sends one message at a time and times its answer. Reports each second, between two round trips.
/// Only the end of a sweep is a success. `sent` is the port that must confirm the load.
Result<> leadPingPong(const PingPongEnd& end, const protocol::StartTraffic& request,
                      std::optional<SentCounter> sent, const Send& send);

/// Answers until it is stopped or something breaks, and says which.
Problem followPingPong(const PingPongEnd& end);

} // namespace lt::probe
