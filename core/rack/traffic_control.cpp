#include "rack/traffic_control.h"

#include "base/i18n.h"
#include "base/overloaded.h"

#include <algorithm>

namespace lt {

protocol::Load loadFor(const protocol::NodePort& port, bool full)
{
    // Such a device runs on the node's CPU, whatever rate its interface states.
    if (port.countsPackets)
        return {16 << 10, 256 << 10, full};
    const auto& rate = port.summary.link.rate;
    const double gigabits = std::clamp(rate ? rate->gigabitsPerSecond() / 10 : 0, 0.01, 10.0);
    return {64 << 10, static_cast<std::uint64_t>(gigabits * 1e9 / 8), full};
}

void TrafficControl::keepRunning(const TrafficPlan& plan)
{
    if (m_phase == Phase::Building && m_outbox.now > m_builtAt + Seconds(30))
        fail(i18n("No message made the round trip in time."));
    if (m_phase != Phase::Idle || m_outbox.now < m_retryAt)
        return;
    m_phase = Phase::Building;
    m_builtAt = m_outbox.now;
    m_plan = plan;
    if (m_loadRefused)
        m_plan.load.reset();
    m_opened = {};
    ++m_run;
    const auto openings = openingsOf(plan.hostPort, plan.route,
                                     {.run = m_run,
                                      .messageBytes = m_plan.load ? m_plan.load->messageBytes : 0,
                                      .trafficClass = plan.trafficClass,
                                      .takesFullLoad = m_plan.load && m_plan.load->full});
    for (const Side side : valuesOf<Side>())
        m_outbox.ask(side, openings[side]);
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
    m_loadRefused = false;
    m_otherMembersTried = 0;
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
                   [&](const protocol::TrafficOpened& opened) { onOpened(side, opened); },
                   [&](const protocol::TrafficStarted&) {
                       // The peer must be listening before the host sends.
                       if (side == Side::Peer)
                           start(Side::Host);
                   },
                   [&](const protocol::TrafficEnded& ended) {
                       // A low limit on locked memory may refuse the large buffers, and allow the small ones.
                       m_loadRefused = m_loadRefused || !m_opened[side];
                       fail(ended.why);
                   },
                   [&](const protocol::Latency& latency) { onLatency(latency.summary); },
                   [&](const protocol::Loss& loss) {
                       m_lossUnknownAt = m_outbox.now + Seconds(5);
                       for (const End end : valuesOf<End>())
                           tellLoss(end, loss.packets[end]);
                   },
                   [](const auto&) {},
               },
               reply);
}

void TrafficControl::onOpened(Side side, const protocol::TrafficOpened& opened)
{
    m_opened[side] = opened;
    start(Side::Peer);
}

void TrafficControl::onLatency(LatencySummary summary)
{
    m_phase = Phase::Running;
    m_failures = 0;
    if (summary.underLoad)
        m_unconfirmedLoads = summary.loadBytes > 0 ? 0 : m_unconfirmedLoads + 1;
    // A new queue pair may get another member, each way. One in four tries is right for a bond of two.
    constexpr int mostTries = 16;
    if (m_plan.bonded && summary.underLoad && summary.loadBytes == 0 && m_otherMembersTried < mostTries) {
        ++m_otherMembersTried;
        return stop();
    }
    if (const auto& rate = m_plan.route.peerPort.summary.link.rate; rate && summary.bandwidth)
        summary.bandwidth->peerLinkMbps = rate->lanes * rate->laneMbps;
    m_outbox.tell(news::LatencyMeasured{std::move(summary)});
}

std::string TrafficControl::loadText() const
{
    if (m_loadRefused && running())
        return i18n("No large messages are streamed: their buffers were refused (ulimit -l).");
    return m_unconfirmedLoads >= 5
               ? i18n("The port's counters don't show the large messages sent through it.")
               : i18n("Large messages load the link in three seconds of four.");
}

void TrafficControl::start(Side side)
{
    const bool leads = side == Side::Host;
    const auto& other = m_opened[leads ? Side::Peer : Side::Host];
    if (m_opened[side] && other)
        m_outbox.ask(side, protocol::StartTraffic{.run = m_run,
                                                  .remote = other->address,
                                                  .leads = leads,
                                                  .countLoss = m_plan.countLoss,
                                                  .thresholds = m_plan.thresholds,
                                                  .remoteCpus = other->cpus,
                                                  .load = m_plan.load});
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
    m_outbox.tell(Observation{end,
                              "traffic run " + std::to_string(m_run) + " " + utcText(m_builtAt),
                              {{std::string(m_lossCounter), Reading{packets}}}});
}

} // namespace lt
