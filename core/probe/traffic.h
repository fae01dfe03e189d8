#pragma once

#include "probe/ping_pong.h"
#include "probe/tcp_connection.h"
#include "probe/verbs_transport.h"

#include <thread>

namespace lt::probe {

/// This node's side of one run of the ping-pong, which has a thread of its own. Destroying it stops it.
class Traffic {
public:
    /// Both reply with TrafficOpened, or with TrafficEnded. `port` is null where it has gone.
    Traffic(const protocol::OpenTraffic& request, const SysfsPort* port, std::string bootId, Send send);
    Traffic(const protocol::OpenSocket& request, std::string bootId, Send send);

    /// Replies with TrafficStarted, and sooner or later with TrafficEnded, unless a sweep is completed.
    void start(const protocol::StartTraffic& request);

private:
    Result<> open(const protocol::OpenTraffic& request, const SysfsPort* port);
    Result<> connectQueuePair(const protocol::StartTraffic& request);
    Result<> prepareStream(const protocol::StartTraffic& request);
    Result<> run(const protocol::StartTraffic& request, const std::stop_token& stop);

    int m_run;
    Send m_send;
    protocol::CpuChoice m_cpus;
    bool m_opened = false;

    std::optional<PacketCounter> m_packets;
    std::optional<SentCounter> m_sent;
    std::unique_ptr<VerbsTransport> m_queuePair;

    std::size_t m_streamMessageBytes = 0;
    std::optional<TcpListener> m_listener;
    std::unique_ptr<Transport> m_stream;

    std::jthread m_thread;
};

} // namespace lt::probe
