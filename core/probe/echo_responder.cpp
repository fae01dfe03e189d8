#include "probe/payload.h"
#include "probe/ping_pong.h"
#include "probe/wire.h"

#include <sched.h>

namespace lt::probe {
namespace {

/// The responder outwaits the leader.
constexpr Seconds responderPatience(20);

class EchoResponder {
public:
    explicit EchoResponder(const PingPongEnd& end)
        : m_end(end), m_transport(end.transport),
          m_wire(end.transport, end.placement.sharesCpu, responderPatience, end.stop)
    {
    }

    Problem run()
    {
        m_wire.begin();
        for (Incoming message; !m_end.stop.stop_requested();) {
            if (!m_wire.receive(message, false))
                break;
            if (!(kindOf(message.tag) == MessageKind::Ping ? answerPing(message) : answerOther(message)))
                break;
        }
        return m_wire.problem();
    }

private:
    /// The answer is ready, so all the work comes after it has left.
    bool answerPing(const Incoming& ping)
    {
        const bool nearlyFull = m_logged + 2 >= m_log.size();
        if (!m_wire.send(tagOf(MessageKind::Ping, ++m_sequence) | (nearlyFull ? gapLogFull : 0),
                         m_setup.pingBytes))
            return false;
        m_wire.stamp();
        m_usualDelay = std::min(m_usualDelay, m_wire.gaps().delay());
        logGaps(m_wire.gaps().delay() - m_usualDelay);
        // The leader must read its clock before the check takes the CPU.
        if (m_end.placement.sharesCpu)
            ::sched_yield();
        m_check.check(ping.payload, m_sequence, m_setup.pingBytes);
        prepareAnswer();
        return true;
    }

    bool answerOther(const Incoming& message)
    {
        m_wire.stamp();
        const auto bytes = compose(message);
        if (!bytes && !m_transport.problem().cause.empty())
            return m_wire.fail(m_transport.problem());
        if (!bytes)
            return m_wire.fail({"The other node sent a message that makes no sense.",
                                "Check the payload's path for damage."});
        // Only what comes from here on can delay a ping.
        m_wire.begin();
        if (!m_wire.send(tagOf(kindOf(message.tag), m_sequence), *bytes))
            return false;
        m_wire.stamp();
        const auto kind = kindOf(message.tag);
        logGaps(kind == MessageKind::Ready || kind == MessageKind::Resume ? m_wire.gaps().delay()
                                                                          : Nanoseconds());
        if (*bytes > 0)
            prepareAnswer();
        return true;
    }

    /// Returns the size of the answer.
    std::optional<std::size_t> compose(const Incoming& message)
    {
        switch (kindOf(message.tag)) {
        case MessageKind::Load:
            m_check.check(message.payload, ++m_sequence, m_setup.loadBytes);
            m_pattern.fill(m_transport.outgoing().first(m_setup.loadBytes), m_sequence);
            return m_setup.loadBytes;
        case MessageKind::Setup:
            return setUp(unpacked<PingSetup>(message.payload));
        case MessageKind::Resume:
            m_logged = m_reported = 0;
            m_host.restart();
            return 0;
        case MessageKind::Report:
            return report();
        case MessageKind::Marker:
            if (const auto counts = m_end.packets ? m_end.packets->settled() : std::nullopt)
                return pack(m_transport.outgoing(), *counts);
            return 0;
        case MessageKind::Flood:
            return flood(unpacked<Nanoseconds>(message.payload));
        case MessageKind::Ready:
            return 0;
        default:
            return std::nullopt;
        }
    }

    std::optional<std::size_t> setUp(const std::optional<PingSetup>& setup)
    {
        if (!setup || std::max(setup->pingBytes, setup->loadBytes) > m_transport.outgoing().size())
            return std::nullopt;
        m_setup = *setup;
        m_logged = m_reported = 0;
        m_pattern = Pattern(setup->seed, false);
        m_check.pattern = Pattern(setup->seed, true);
        m_wire.gaps().setVigilance(setup->vigilance);
        m_usualDelay = Nanoseconds::max();
        prepareAnswer();
        return 0;
    }

    std::optional<std::size_t> flood(const std::optional<Nanoseconds>& length)
    {
        const auto sent =
            length && *length <= Seconds(1) ? m_transport.flood(*length, m_end.stop) : std::nullopt;
        return sent ? std::optional(pack(m_transport.outgoing(), *sent)) : std::nullopt;
    }

    std::size_t report()
    {
        constexpr auto mostGaps = (smallestSlot - sizeof(ResponderReport)) / sizeof(LoggedGap);
        const auto gaps = std::min(m_logged - m_reported, mostGaps);
        ResponderReport report{.gaps = static_cast<std::uint32_t>(gaps),
                               .gapsLeft = static_cast<std::uint32_t>(m_logged - m_reported - gaps)};
        if (m_reported == 0) {
            report.host = m_host.sinceRestart();
            report.path = m_transport.pathCounts();
            report.corrupt = std::exchange(m_check.corrupt, 0);
            report.firstDamage = m_check.first;
        }
        const auto answer = m_transport.outgoing();
        auto bytes = pack(answer, report);
        for (std::size_t index = 0; index < gaps; ++index)
            bytes += pack(answer.subspan(bytes), m_log[m_reported++]);
        return bytes;
    }

    /// Also begins the watch for the next message.
    void logGaps(Nanoseconds delay)
    {
        if (delay > m_setup.shortestLogged && m_logged < m_log.size())
            m_log[m_logged++] = {m_sequence, delay};
        m_wire.gaps().begin(m_wire.gaps().last());
    }

    void prepareAnswer() { m_pattern.fill(m_transport.outgoing().first(m_setup.pingBytes), m_sequence + 1); }

    const PingPongEnd& m_end;
    Transport& m_transport;
    Wire m_wire;
    PingSetup m_setup;
    Pattern m_pattern;
    PayloadCheck m_check;
    HostWatch m_host;
    std::uint64_t m_sequence = 0;
    Nanoseconds m_usualDelay{}; ///< What even the quickest answer spent in system calls.
    std::vector<LoggedGap> m_log{batchLogSize};
    std::size_t m_logged = 0;
    std::size_t m_reported = 0;
};

} // namespace

Problem followPingPong(const PingPongEnd& end)
{
    return EchoResponder(end).run();
}

} // namespace lt::probe
