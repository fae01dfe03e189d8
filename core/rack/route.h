#pragma once

#include "protocol/messages.h"

namespace lt {

/// The two ports and addresses of a ping-pong.
struct PeerRoute {
    protocol::NodePort peerPort;
    int hostGidIndex = 0;
    int peerGidIndex = 0;
};

/// The peer's ports that seem to share a fabric with `hostPort`, likeliest first. `proven` is one that
/// has been seen to reach the host's switch.
std::vector<PeerRoute> routesToPeer(const protocol::NodePort& hostPort,
                                    const std::vector<protocol::NodePort>& peerPorts,
                                    const std::optional<protocol::PortName>& proven);

} // namespace lt
