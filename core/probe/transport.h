#pragma once

#include "base/result.h"
#include "probe/basics.h"

#include <span>
#include <stop_token>

namespace lt::probe {

/// Buffers each way. One fewer messages than this may be on their way at once.
inline constexpr std::uint32_t messageSlots = 4;
/// Every transport carries messages of this size, whatever it was opened for.
inline constexpr std::size_t smallestSlot = 4096;

enum class Progress { None, Some, Done, Broken };

struct Incoming {
    std::uint32_t tag = 0;
    std::span<const std::byte> payload; ///< Valid until the next receive.
};

/// Signs of trouble between the nodes, as running totals.
struct PathCounts {
    std::uint64_t losses = 0;
    std::uint64_t congestion = 0;
};

/// What was written into the other node's memory at full speed, and acknowledged.
struct Flood {
    std::uint64_t bytes = 0;
    Nanoseconds time{};
};

/// Carries tagged messages to one other node, reliably and in order. Only establish(), sleep() and flood()
/// wait, and success allocates nothing.
class Transport {
public:
    virtual ~Transport() = default;

    /// Called once both nodes are ready, before the first message.
    virtual Result<> establish(const std::stop_token& /*stop*/) { return {}; }

    /// Where the next payload goes. Empty messages leave it as it is.
    virtual std::span<std::byte> outgoing() = 0;

    /// Unless it is Done, continueSending() must follow until it is.
    virtual Progress send(std::uint32_t tag, std::size_t bytes) = 0;
    virtual Progress continueSending() = 0;
    virtual Progress receive(Incoming& message) = 0;

    /// Until the call that made no progress may make some. It may return early.
    virtual void sleep(Nanoseconds atMost) = 0;

    /// Sends as fast as it can for about that long, unseen by the other node's program. Nothing where it
    /// breaks, or can't do that.
    virtual std::optional<Flood> flood(Nanoseconds length, const std::stop_token& stop);

    /// Slow: not for use between two messages.
    virtual PathCounts pathCounts() const = 0;

    /// Why it is Broken.
    const Problem& problem() const { return m_problem; }

protected:
    Progress broken(Problem problem);

private:
    Problem m_problem;
};

/// Equal buffers on pages of their own, all touched, so that no message meets a page fault.
class MessageBuffers {
public:
    MessageBuffers(std::size_t count, std::size_t bytesEach);
    MessageBuffers(const MessageBuffers&) = delete;
    MessageBuffers& operator=(const MessageBuffers&) = delete;

    std::span<std::byte> slot(std::size_t index) const
    {
        return m_all.subspan(index * m_slotBytes, m_slotBytes);
    }
    std::span<std::byte> all() const { return m_all; }

private:
    std::size_t m_slotBytes;
    std::vector<std::byte> m_storage;
    std::span<std::byte> m_all;
};

/// Whether one of poll's `events` came in time.
bool awaitDescriptor(int descriptor, short events, Nanoseconds atMost);

} // namespace lt::probe
