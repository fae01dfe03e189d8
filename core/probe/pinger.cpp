#include "probe/pinger.h"

namespace lt::probe {
namespace {

/// Longer than the transport's own retries.
constexpr Seconds leaderPatience(5);

} // namespace

Pinger::Pinger(const PingPongEnd& end, const std::vector<Nanoseconds>& thresholds)
    : m_transport(end.transport), m_sharesCpu(end.placement.sharesCpu),
      m_wire(end.transport, end.placement.sharesCpu, leaderPatience, end.stop), m_recorder(thresholds)
{
    m_setup.seed = static_cast<std::uint64_t>(m_startedAt.time_since_epoch().count());
    m_setup.shortestLogged = m_recorder.lowestThreshold() / 16;
    m_pattern = Pattern(m_setup.seed, true);
    m_check.pattern = Pattern(m_setup.seed, false);
}

bool Pinger::setUp(std::uint32_t pingBytes, std::uint32_t loadBytes)
{
    m_setup.pingBytes = pingBytes;
    m_setup.loadBytes = loadBytes;
    // The responder checks a small payload while the leader checks its own. A large one could outlast that.
    m_awaitsReady = pingBytes > (m_sharesCpu ? 256 : 8192);
    m_best = Nanoseconds::max();
    m_slowCount = 0;
    m_batchFull = false;
    constexpr std::uint64_t warmUpPings = 200;
    constexpr Milliseconds longestWarmUp(25);
    // The first ping may take all that time by itself, and would then pass for the best.
    if (!tellSetup(Milliseconds(1)) || !ping(1, {}) || !ping(warmUpPings, Clock::now() + longestWarmUp))
        return false;
    // Both ends learn anew what a quick message spends in system calls.
    if (!tellSetup(m_best) || !ping(warmUpPings, Clock::now() + longestWarmUp))
        return false;
    m_recorder.clear();
    return true;
}

bool Pinger::tellSetup(Nanoseconds roundTrip)
{
    m_setup.vigilance = Vigilance::of(roundTrip, m_recorder.lowestThreshold());
    m_wire.gaps().setVigilance(m_setup.vigilance);
    m_usualDelay = Nanoseconds::max();
    m_tunedFor = roundTrip;
    return ask(MessageKind::Setup, pack(m_transport.outgoing(), m_setup)).has_value();
}

bool Pinger::beginBatch()
{
    m_slowCount = 0;
    m_batchFull = false;
    // The warm-up may have met nothing but stalls.
    return (m_best >= m_tunedFor / 2 || tellSetup(m_best)) && ask(MessageKind::Resume);
}

bool Pinger::ping(std::uint64_t most, Clock::time_point until)
{
    auto& gaps = m_wire.gaps();
    const std::size_t bytes = m_setup.pingBytes;
    do {
        if (bytes > 0)
            m_pattern.fill(m_transport.outgoing().first(bytes), m_sequence + 1);
        if (m_awaitsReady && !ask(MessageKind::Ready))
            return false;
        const auto tag = tagOf(MessageKind::Ping, ++m_sequence);
        Incoming answer;

        m_wire.begin();
        const auto sentAt = gaps.last();
        if (!m_wire.send(tag, bytes) || !m_wire.receive(answer, true))
            return false;
        m_wire.stamp();

        const auto roundTrip = gaps.last() - sentAt;
        m_best = std::min(m_best, roundTrip);
        m_usualDelay = std::min(m_usualDelay, gaps.delay());
        if (m_recorder.record(roundTrip)) {
            m_slowTrips[m_slowCount++] = {m_sequence, sentAt - m_startedAt, roundTrip,
                                          gaps.delay() - m_usualDelay};
            m_batchFull = m_slowCount == m_slowTrips.size();
        }
        if (answer.tag != tag) {
            if (answer.tag != (tag | gapLogFull))
                return outOfTurn();
            m_batchFull = true;
        }
        m_check.check(answer.payload, m_sequence, bytes);
    } while (--most > 0 && gaps.last() < until && !m_batchFull);
    return true;
}

bool Pinger::streamLoad()
{
    m_wire.begin();
    for (std::uint32_t ahead = 1; ahead <= loadBurst; ++ahead) {
        m_pattern.fill(m_transport.outgoing().first(m_setup.loadBytes), m_sequence + ahead);
        if (!m_wire.send(tagOf(MessageKind::Load, m_sequence + ahead), m_setup.loadBytes))
            return false;
    }
    for (std::uint32_t answered = 0; answered < loadBurst; ++answered) {
        Incoming answer;
        if (!m_wire.receive(answer, true))
            return false;
        if (answer.tag != tagOf(MessageKind::Load, ++m_sequence))
            return outOfTurn();
        m_check.check(answer.payload, m_sequence, m_setup.loadBytes);
    }
    m_wire.stamp();
    return true;
}

std::optional<std::span<const std::byte>> Pinger::ask(MessageKind kind, std::size_t bytes)
{
    const auto tag = tagOf(kind, m_sequence);
    Incoming answer;
    m_wire.begin();
    if (!m_wire.send(tag, bytes) || !m_wire.receive(answer, true) || (answer.tag != tag && !outOfTurn()))
        return std::nullopt;
    m_wire.stamp();
    return answer.payload;
}

bool Pinger::outOfTurn()
{
    return m_wire.fail(
        {"The other node answered a message that wasn't sent.", "Check the path for damage to data."});
}

} // namespace lt::probe
