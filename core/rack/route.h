#pragma once

#include "rack/outbox.h"

namespace lt {

/// The two ports and addresses of a ping-pong.
struct PeerRoute {
    protocol::NodePort peerPort;
    int hostGidIndex = 0;
    int peerGidIndex = 0;
    /// The index of a shared P_Key at the host (near) and at the peer. Nothing where they share none.
    std::optional<PerEnd<int>> partition;
};

/// The peer's ports that seem to share a fabric with `hostPort`, likeliest first. `proven` is one that
/// has been seen to reach the host's switch.
std::vector<PeerRoute> routesToPeer(const protocol::NodePort& hostPort,
                                    const std::vector<protocol::NodePort>& peerPorts,
                                    const std::optional<protocol::PortName>& proven);

Problem noSharedPartitionProblem(const std::string& host, const std::string& peer);

/// The requests that make the two queue pairs. `common` has all but the ports and their addresses.
PerSide<protocol::OpenTraffic> openingsOf(const protocol::PortName& hostPort, const PeerRoute& route,
                                          const protocol::OpenTraffic& common);

} // namespace lt
