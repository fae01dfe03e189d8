#include "probe/traffic.h"

#include "probe/ping_pong.h"

#include <algorithm>

namespace lt::probe {

Traffic::Traffic(const protocol::OpenTraffic& request, const SysfsPort* port, Send send)
    : m_run(request.run), m_send(std::move(send))
{
    if (const auto opened = open(request, port); !opened)
        m_send(protocol::TrafficEnded{m_run, opened.error().text()});
    else
        m_send(protocol::TrafficOpened{m_run, m_transport->address()});
}

Result<> Traffic::open(const protocol::OpenTraffic& request, const SysfsPort* port)
{
    const auto gids = port ? port->gids() : std::vector<protocol::Gid>();
    const auto gid = std::find_if(gids.begin(), gids.end(),
                                  [&](const protocol::Gid& each) { return each.index == request.gidIndex; });
    if (gid == gids.end())
        return failure(request.port.device + " has lost its address.", "Check the port's configuration.");
    m_packets = PacketCounter::of(*port);
    auto transport = VerbsTransport::open(request.port, *gid, m_packets.has_value());
    if (!transport)
        return failure(transport.error());
    m_transport = std::move(*transport);
    return {};
}

void Traffic::start(const protocol::StartTraffic& request)
{
    if (request.run != m_run || !m_transport || m_thread.joinable())
        return;
    m_thread = std::jthread([this, request](const std::stop_token& stop) {
        const auto why = run(request, stop);
        if (!stop.stop_requested())
            m_send(protocol::TrafficEnded{m_run, why.text()});
    });
}

Problem Traffic::run(const protocol::StartTraffic& request, const std::stop_token& stop)
{
    const auto& own = m_transport->address();
    if (request.remote.gid == own.gid && request.remote.lid == own.lid)
        return {"Both ends of the traffic are one port, so it would never reach the cable.",
                "Name another node as the peer."};
    if (const auto connected = m_transport->connect(request.remote); !connected)
        return connected.error();
    // By now both nodes have destroyed the queue pairs of the run before, and neither has sent anything.
    if (m_packets && !(request.countLoss && m_packets->restart()))
        m_packets.reset();
    m_send(protocol::TrafficStarted{m_run});

    if (!request.leads)
        return followPingPong(*m_transport, m_packets, stop);
    const PingPongOptions options{.thresholds = request.thresholds,
                                  .packets = m_packets,
                                  .onLatency =
                                      [this](const LatencySummary& summary) {
                                          m_send(protocol::Latency{m_run, summary});
                                      },
                                  .onLoss =
                                      [this](const PerEnd<std::uint64_t>& lost) {
                                          m_send(protocol::Loss{m_run, lost});
                                      }};
    return leadPingPong(*m_transport, options, stop);
}

} // namespace lt::probe
