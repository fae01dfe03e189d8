#pragma once

#include "link/description.h"
#include "link/latency.h"

namespace lt::tools {

/// Some of one end's counters. Readings of two origins give no delta.
struct Counts {
    End end = End::Near;
    std::string origin;
    Readings readings;
};

/// One look at a link.
struct Sample {
    LinkDescription description;
    std::vector<Counts> counts;
    std::optional<LatencySummary> latency; ///< Only while test traffic is seen to cross the link.
};

struct ReadOptions {
    bool traffic = false;
    bool backToBack = false; ///< The cable is stated to run straight to the peer.
    std::vector<Nanoseconds> latencyThresholds;
    bool brief = false; ///< For a list of ports: the switch's other ports are left alone.
};

/// Reads one port, and its far end, with the tools that the machines have.
class PortReader {
public:
    virtual ~PortReader() = default;

    /// Waits for the tools; usually for well under a second.
    virtual Sample read(const ReadOptions& options) = 0;
};

} // namespace lt::tools
