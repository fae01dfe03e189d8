#pragma once

#include "link/latency.h"
#include "nodetools/interfaces.h"

namespace lt::tools {

/// Full frames to the peer, one at a time: a thousand at most, for a second at most.
std::string pingLine(const Path& path);

/// Every reply's round trip.
LatencySummary roundTripsIn(std::string_view pingOutput, const std::vector<Nanoseconds>& thresholds);

} // namespace lt::tools
