#include "probe/loss.h"

#include <algorithm>
#include <thread>
#include <utility>

namespace lt::probe {

std::optional<PacketCounter> PacketCounter::of(const SysfsPort& port)
{
    PacketCounter counter;
    counter.m_directory = port.directory / "hw_counters";
    // The kernel serves these from a cache for `lifespan` milliseconds, rounded up by a tick or two.
    const auto lifespan = numberAt(counter.m_directory / "lifespan").value_or(10);
    if (lifespan > 200 || !counter.read())
        return std::nullopt;
    counter.m_cacheTime = Milliseconds(lifespan + 20);
    return counter;
}

std::optional<PacketCounts> PacketCounter::read() const
{
    const auto sent = numberAt(m_directory / "sent_pkts");
    const auto received = numberAt(m_directory / "rcvd_pkts");
    if (!sent || !received)
        return std::nullopt;
    return PacketCounts{*sent - m_start.sent, *received - m_start.received};
}

std::optional<PacketCounts> PacketCounter::settled() const
{
    auto before = read();
    for (int attempt = 0; attempt < 5; ++attempt) {
        std::this_thread::sleep_for(m_cacheTime);
        const auto after = read();
        if (after == std::exchange(before, after))
            return after;
    }
    return std::nullopt;
}

bool PacketCounter::restart()
{
    m_start = {};
    const auto start = settled();
    m_start = start.value_or(PacketCounts());
    return start.has_value();
}

std::optional<PerEnd<std::uint64_t>> LossLedger::enter(const std::optional<Census>& census)
{
    const auto earlier = std::exchange(m_unconfirmed, std::nullopt);
    if (!census)
        return std::nullopt;
    // The marker and its answer are counted on arrival, but left after their senders had counted.
    Differences now;
    now[End::Far] = static_cast<std::int64_t>(census->leaderBefore.sent + 1 - census->responder.received);
    now[End::Near] = static_cast<std::int64_t>(census->responder.sent + 1 - census->leaderAfter.received);

    // A retransmitted marker does this once; packets to or from somebody else do it for good.
    if (now[End::Near] < m_confirmed[End::Near] || now[End::Far] < m_confirmed[End::Far]) {
        ++m_shortfalls;
        return std::nullopt;
    }
    m_shortfalls = 0;
    if (now != m_confirmed) {
        if (!earlier) {
            m_unconfirmed = now;
            return std::nullopt;
        }
        for (const End end : valuesOf<End>())
            m_confirmed[end] = std::min(now[end], (*earlier)[end]);
    }

    // What was lost while the link was still coming up is no evidence.
    if (!m_first)
        m_first = m_confirmed;
    PerEnd<std::uint64_t> lost;
    for (const End end : valuesOf<End>())
        lost[end] = static_cast<std::uint64_t>(m_confirmed[end] - (*m_first)[end]);
    return lost;
}

} // namespace lt::probe
