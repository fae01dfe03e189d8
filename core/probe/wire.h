#pragma once

// What the two probes say to each other, and the loop that both wait in. Both nodes run the same
// program, so the layouts need no more care than this.

#include "base/clock.h"
#include "probe/attribution.h"
#include "probe/gap_watch.h"
#include "probe/loss.h"
#include "probe/transport.h"

#include <cstring>
#include <utility>

namespace lt::probe {

/// The responder answers each message with one of the same kind.
enum class MessageKind : std::uint32_t {
    Ping, ///< Timed. It and Load carry the pattern, and take a sequence number each.
    Load,
    Ready,  ///< Answered once the responder has checked the last ping and filled its next answer.
    Setup,  ///< With a PingSetup.
    Resume, ///< As Ready; a batch of pings begins.
    Report, ///< The batch is over. Answered with a ResponderReport, until that has no more gaps.
    Marker, ///< Answered with the responder's PacketCounts, or empty.
    Flood,  ///< With a time. Answered with a Flood, once the responder has sent for that long.
};

/// A message's tag: its kind, a flag, and the low bits of the last sequence number.
constexpr std::uint32_t tagOf(MessageKind kind, std::uint64_t sequence)
{
    return static_cast<std::uint32_t>(sequence) << 8 | static_cast<std::uint32_t>(kind);
}
constexpr MessageKind kindOf(std::uint32_t tag)
{
    return static_cast<MessageKind>(tag & 0x7F);
}
/// Asks the leader to end the batch.
inline constexpr std::uint32_t gapLogFull = 0x80;
/// The most outliers, or gaps on the responder, of one batch.
inline constexpr std::size_t batchLogSize = 4096;

struct PingSetup {
    std::uint64_t seed = 0;
    std::uint32_t pingBytes = 0;
    std::uint32_t loadBytes = 0;
    Vigilance vigilance;
    Nanoseconds shortestLogged{};
};

/// Followed by `gaps` times LoggedGap.
struct ResponderReport {
    HostCounts host;
    PathCounts path;
    std::uint64_t corrupt = 0;
    Damage firstDamage;
    std::uint32_t gaps = 0;
    std::uint32_t gapsLeft = 0;
};

template <class T>
std::optional<T> unpacked(std::span<const std::byte> bytes)
{
    if (bytes.size() < sizeof(T))
        return std::nullopt;
    T value;
    std::memcpy(static_cast<void*>(&value), bytes.data(), sizeof value);
    return value;
}

template <class T>
std::size_t pack(std::span<std::byte> bytes, const T& value)
{
    static_assert(std::is_trivially_copyable_v<T>);
    std::memcpy(bytes.data(), &value, sizeof value);
    return sizeof value;
}

/// Drives a transport, and reads the clock once in every turn that waits. After false, problem() says why.
class Wire {
public:
    Wire(Transport& transport, bool sleeps, Seconds patience, std::stop_token stop)
        : m_transport(transport), m_sleeps(sleeps), m_patience(patience), m_stop(std::move(stop))
    {
    }

    GapWatch& gaps() { return m_gaps; }
    void begin() { m_gaps.begin(Clock::now()); }
    /// Ends the turn in which the last message left or came.
    void stamp() { m_gaps.busyTurn(Clock::now(), std::exchange(m_slept, {})); }

    bool send(std::uint32_t tag, std::size_t bytes)
    {
        const auto progress = m_transport.send(tag, bytes);
        return progress == Progress::Done ||
               persist(progress, [this] { return m_transport.continueSending(); });
    }

    /// `justSent`: the first turn includes a send, which counts in full however long the answer takes.
    bool receive(Incoming& message, bool justSent)
    {
        auto progress = m_transport.receive(message);
        if (progress == Progress::Done)
            return true;
        if (progress == Progress::None && justSent)
            progress = Progress::Some;
        return persist(progress, [&] { return m_transport.receive(message); });
    }

    bool fail(Problem problem)
    {
        m_problem = std::move(problem);
        return false;
    }
    const Problem& problem() const { return m_problem; }

private:
    template <class Attempt>
    bool persist(Progress progress, const Attempt& attempt)
    {
        for (auto busyAt = m_gaps.last(); progress != Progress::Done; progress = attempt()) {
            if (progress == Progress::Broken)
                return fail(m_transport.problem());
            if (progress == Progress::Some) {
                stamp();
                busyAt = m_gaps.last();
                continue;
            }
            // The time is that from before the attempt, so that our own stall is never the other's silence.
            if (m_gaps.last() - busyAt > m_patience)
                return fail({"Nothing came from the other node for " + durationText(m_patience) + ".",
                             "Check that both ports are on the same network."});
            if (m_stop.stop_requested())
                return fail({"The traffic was stopped.", ""});
            m_gaps.idleTurn(Clock::now(), m_slept);
            // A long wait may be one for a full load, which a driver on this CPU has to take in.
            if (m_sleeps || m_gaps.last() - busyAt > Milliseconds(10))
                m_transport.sleep(m_slept = m_gaps.vigilance().nap);
        }
        return true;
    }

    Transport& m_transport;
    bool m_sleeps;
    Seconds m_patience;
    std::stop_token m_stop;
    GapWatch m_gaps;
    Nanoseconds m_slept{}; ///< At most, in this turn.
    Problem m_problem;
};

} // namespace lt::probe
