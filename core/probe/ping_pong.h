#pragma once

#include "probe/loss.h"
#include "probe/transport.h"

#include <stop_token>

namespace lt::probe {

struct PingPongOptions {
    std::vector<Nanoseconds> thresholds;
    std::optional<PacketCounter> packets; ///< With it, the leader pauses each second to count loss.
    std::function<void(const LatencySummary&)> onLatency;
    std::function<void(const PerEnd<std::uint64_t>&)> onLoss;
};

// Both run until they are stopped or something breaks, and say which.

/// Sends one message at a time and times its answer. Reports each second, between two round trips.
Problem leadPingPong(Transport& transport, const PingPongOptions& options, const std::stop_token& stop);

Problem followPingPong(Transport& transport, const std::optional<PacketCounter>& packets,
                       const std::stop_token& stop);

} // namespace lt::probe
