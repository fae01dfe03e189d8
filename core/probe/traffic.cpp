#include "probe/traffic.h"

#include "probe/network.h"
#include "probe/tcp_transport.h"

#include <algorithm>

namespace lt::probe {

Traffic::Traffic(const protocol::OpenTraffic& request, const SysfsPort* port, std::string bootId, Send send)
    : m_run(request.run), m_send(std::move(send)), m_cpus(cpuChoice(std::move(bootId)))
{
    if (const auto opened = open(request, port); !opened) {
        m_send(protocol::TrafficEnded{m_run, opened.error().text()});
        return;
    }
    m_opened = true;
    m_send(protocol::TrafficOpened{.run = m_run, .address = m_queuePair->address(), .cpus = m_cpus});
}

Traffic::Traffic(const protocol::OpenSocket& request, std::string bootId, Send send)
    : m_run(request.run), m_send(std::move(send)), m_cpus(cpuChoice(std::move(bootId))),
      m_streamMessageBytes(request.messageBytes)
{
    protocol::TrafficOpened opened{.run = m_run, .cpus = m_cpus};
    if (!request.listenOn.empty()) {
        auto listener = TcpListener::open(request.listenOn);
        if (!listener) {
            m_send(protocol::TrafficEnded{m_run, listener.error().text()});
            return;
        }
        opened.socket = m_listener.emplace(std::move(*listener)).address();
    }
    m_opened = true;
    m_send(opened);
}

Result<> Traffic::open(const protocol::OpenTraffic& request, const SysfsPort* port)
{
    const auto gids = port ? port->gids() : std::vector<protocol::Gid>();
    const auto gid = std::find_if(gids.begin(), gids.end(),
                                  [&](const protocol::Gid& each) { return each.index == request.gidIndex; });
    if (gid == gids.end())
        return failure(request.port.device + " has lost its address.", "Check the port's configuration.");
    m_packets = PacketCounter::of(*port);
    m_sent.emplace(*port);
    auto queuePair = VerbsTransport::open(*port, *gid, m_packets.has_value(), request);
    if (!queuePair)
        return failure(queuePair.error());
    m_queuePair = std::move(*queuePair);
    return {};
}

void Traffic::start(const protocol::StartTraffic& request)
{
    if (request.run != m_run || !m_opened || m_thread.joinable())
        return;
    m_thread = std::jthread([this, request](const std::stop_token& stop) {
        if (const auto ran = run(request, stop); !ran && !stop.stop_requested())
            m_send(protocol::TrafficEnded{m_run, ran.error().text()});
    });
}

Result<> Traffic::connectQueuePair(const protocol::StartTraffic& request)
{
    const auto& own = m_queuePair->address();
    if (!request.remote)
        return failure("The other node has no queue pair.", "");
    if (request.remote->gid == own.gid && request.remote->lid == own.lid)
        return failure("Both ends of the traffic are one port, so it would never reach the cable.",
                       "Name another node as the peer.");
    if (auto connected = m_queuePair->connect(*request.remote); !connected)
        return connected;
    // By now both nodes have destroyed the queue pairs of the run before, and neither has sent anything.
    if (m_packets && !(request.countLoss && m_packets->restart()))
        m_packets.reset();
    return {};
}

Result<> Traffic::prepareStream(const protocol::StartTraffic& request)
{
    Connector connect;
    if (m_listener)
        connect = [&listener = *m_listener](const std::stop_token& stop) { return listener.admit(stop); };
    else if (request.remoteSocket)
        connect = [to = *request.remoteSocket](const std::stop_token& stop) { return connectTo(to, stop); };
    else
        return failure("The other node doesn't listen.", "");
    m_stream = tcpTransport(std::move(connect), m_streamMessageBytes);
    return {};
}

Result<> Traffic::run(const protocol::StartTraffic& request, const std::stop_token& stop)
{
    const auto placement = placementOf(m_cpus, request.remoteCpus, request.leads);
    settleOn(placement);
    if (auto ready = m_queuePair ? connectQueuePair(request) : prepareStream(request); !ready)
        return ready;
    m_send(protocol::TrafficStarted{
        m_run, request.remoteSocket ? routeTo(request.remoteSocket->address) : std::vector<std::string>(),
        placement.sharesCpu});

    const PingPongEnd end{m_queuePair ? *m_queuePair : *m_stream, placement, m_packets, stop};
    if (auto established = end.transport.establish(stop); !established)
        return established;
    return request.leads ? leadPingPong(end, request, m_sent, m_send) : failure(followPingPong(end));
}

} // namespace lt::probe
