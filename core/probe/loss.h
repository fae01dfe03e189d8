#pragma once

// Soft-RoCE drops damaged packets without a trace, so loss is packets sent minus packets received.
// That difference also holds the packets still on their way, for however long a busy host keeps
// them. So the sender counts, then sends a marker, and the receiver counts once the marker is there:
// whatever was sent before it has by then arrived or is lost. Packets sent later can only lower the
// result, which therefore never exceeds the true loss.

#include "base/clock.h"
#include "probe/sysfs.h"

namespace lt::probe {

struct PacketCounts {
    std::uint64_t sent = 0;
    std::uint64_t received = 0;

    bool operator==(const PacketCounts&) const = default;
};

/// A device's packets since restart(), which must come before the traffic starts.
class PacketCounter {
public:
    /// Nothing where the device doesn't count every packet.
    static std::optional<PacketCounter> of(const SysfsPort& port);

    /// Waits until the counters stand still; nothing where they don't, or can't be read.
    std::optional<PacketCounts> settled() const;

    /// Counts from now on. False where the counters don't stand still.
    bool restart();

private:
    std::optional<PacketCounts> read() const;

    std::filesystem::path m_directory;
    Milliseconds m_cacheTime{};
    PacketCounts m_start;
};

/// The counts around one marker and its answer.
struct Census {
    PacketCounts leaderBefore; ///< Before the marker left.
    PacketCounts responder;    ///< After it arrived, before the answer left.
    PacketCounts leaderAfter;  ///< After the answer arrived.
};

/// Turns censuses into cumulative loss, by the end that should have received. The leader is near.
class LossLedger {
public:
    /// The loss since the first census. Nothing where this one can't be trusted, or shows a rise that
    /// the next must confirm.
    std::optional<PerEnd<std::uint64_t>> enter(const std::optional<Census>& census);

    /// A rise is waiting for the next census, which should be taken at once.
    bool wantsConfirmation() const { return m_unconfirmed.has_value(); }

    /// Other programs' packets have spoilt the counts, and only a new start can mend them.
    bool spoilt() const { return m_shortfalls >= 5; }

private:
    using Differences = PerEnd<std::int64_t>;

    std::optional<Differences> m_first;
    Differences m_confirmed;
    std::optional<Differences> m_unconfirmed;
    int m_shortfalls = 0;
};

} // namespace lt::probe
