#include "rack/traffic_control.h"

#include "base/overloaded.h"

#include <algorithm>

namespace lt {

void TrafficControl::keepRunning(const TrafficPlan& plan)
{
    if (m_phase == Phase::Building && m_outbox.now > m_builtAt + Seconds(30))
        fail("No message made the round trip in time.");
    if (m_phase != Phase::Idle || m_outbox.now < m_retryAt)
        return;
    m_phase = Phase::Building;
    m_builtAt = m_outbox.now;
    m_plan = plan;
    m_addresses = {};
    ++m_run;
    m_outbox.ask(Side::Host, protocol::OpenTraffic{m_run, plan.hostPort, plan.route.hostGidIndex});
    m_outbox.ask(Side::Peer,
                 protocol::OpenTraffic{m_run, plan.route.peerPort.name(), plan.route.peerGidIndex});
}

void TrafficControl::stop()
{
    if (m_phase == Phase::Idle)
        return;
    m_phase = Phase::Idle;
    m_lossUnknownAt = m_outbox.now;
    for (const Side side : valuesOf<Side>())
        m_outbox.ask(side, protocol::StopTraffic());
}

void TrafficControl::reset()
{
    stop();
    m_failures = 0;
    m_retryAt = m_outbox.now;
}

void TrafficControl::fail(std::string why)
{
    m_failures = m_phase == Phase::Running ? 0 : m_failures + 1;
    m_lastFailure = std::move(why);
    m_retryAt = m_outbox.now + std::min(m_failures + 1, 10) * Milliseconds(500);
    stop();
}

void TrafficControl::onReply(Side side, const protocol::Reply& reply)
{
    const bool current = std::visit(
        [this](const auto& message) {
            if constexpr (requires { message.run; })
                return m_phase != Phase::Idle && message.run == m_run;
            else
                return false;
        },
        reply);
    if (!current)
        return;
    std::visit(Overloaded{
                   [&](const protocol::TrafficOpened& opened) { onOpened(side, opened.address); },
                   [&](const protocol::TrafficStarted&) {
                       // The peer must be listening before the host sends.
                       if (side == Side::Peer)
                           start(Side::Host);
                   },
                   [&](const protocol::TrafficEnded& ended) { fail(ended.why); },
                   [&](const protocol::Latency& latency) {
                       m_phase = Phase::Running;
                       m_failures = 0;
                       m_outbox.tell(news::LatencyMeasured{latency.summary});
                   },
                   [&](const protocol::Loss& loss) {
                       m_lossUnknownAt = m_outbox.now + Seconds(5);
                       for (const End end : valuesOf<End>())
                           tellLoss(end, loss.packets[end]);
                   },
                   [](const auto&) {},
               },
               reply);
}

void TrafficControl::onOpened(Side side, const protocol::QueuePairAddress& address)
{
    m_addresses[side] = address;
    start(Side::Peer);
}

void TrafficControl::start(Side side)
{
    const auto& host = m_addresses[Side::Host];
    const auto& peer = m_addresses[Side::Peer];
    const bool leads = side == Side::Host;
    if (host && peer)
        m_outbox.ask(side, protocol::StartTraffic{m_run, leads ? *peer : *host, leads, m_plan.countLoss,
                                                  m_plan.thresholds});
}

void TrafficControl::reportUnreadLoss()
{
    if (m_outbox.now < m_lossUnknownAt)
        return;
    m_lossUnknownAt = m_outbox.now + Seconds(1);
    for (const End end : valuesOf<End>())
        tellLoss(end, std::nullopt);
}

void TrafficControl::tellLoss(End end, std::optional<std::uint64_t> packets)
{
    m_outbox.tell(news::CountersRead{end,
                                     "traffic run " + std::to_string(m_run) + " " + utcText(m_builtAt),
                                     {{std::string(m_lossCounter), Reading{packets}}}});
}

} // namespace lt
