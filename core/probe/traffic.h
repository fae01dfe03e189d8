#pragma once

#include "probe/loss.h"
#include "probe/verbs_transport.h"

#include <thread>

namespace lt::probe {

/// This node's side of one run of the ping-pong, which has a thread of its own. Destroying it stops it.
class Traffic {
public:
    /// Replies with TrafficOpened, or with TrafficEnded. `port` is null where it has gone.
    Traffic(const protocol::OpenTraffic& request, const SysfsPort* port, Send send);

    /// Replies with TrafficStarted, and sooner or later with TrafficEnded.
    void start(const protocol::StartTraffic& request);

private:
    Result<> open(const protocol::OpenTraffic& request, const SysfsPort* port);
    Problem run(const protocol::StartTraffic& request, const std::stop_token& stop);

    int m_run;
    Send m_send;
    std::optional<PacketCounter> m_packets;
    std::unique_ptr<VerbsTransport> m_transport;
    std::jthread m_thread;
};

} // namespace lt::probe
