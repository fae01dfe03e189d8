#pragma once

#include "latency/sweep_result.h"
#include "rack/outbox.h"

namespace lt {

struct SweepNode {
    std::string name;
    protocol::Ports ports;
};

/// Which way a sweep's messages will take.
struct SweepPlan {
    SweepTransport transport = SweepTransport::Verbs;
    PerSide<protocol::Request> open;
    bool countLoss = false;
    std::string path;
    std::vector<std::string> warnings;

    // For TCP, where the kernel picks the route.
    std::string peerAddress;
    std::string testedPort;      ///< In words; empty where any interface will do.
    std::string testedInterface; ///< Empty where that port has none.
};

Result<SweepPlan> planSweep(const SweepRequest& request, const PerSide<SweepNode>& nodes);

/// Why a TCP route, as the probe gives it, says nothing about the link under test.
std::optional<std::string> routeWarning(const SweepPlan& plan, const std::vector<std::string>& route);

} // namespace lt
