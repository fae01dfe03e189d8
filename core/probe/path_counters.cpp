#include "probe/path_counters.h"

#include "probe/interface_margin.h"

namespace lt::probe {

PathCounts PathCounters::read() const
{
    const auto count = [this](const char* name) { return numberAt(m_directory / name).value_or(0); };
    // Soft-RoCE's completer_retry_err and duplicate_request are left out: they rise on a healthy link.
    PathCounts counts;
    for (const auto* name :
         {"hw_counters/local_ack_timeout_err", "hw_counters/packet_seq_err",
          "hw_counters/implied_nak_seq_err", "hw_counters/roce_adp_retrans", "counters/port_rcv_errors"})
        counts.losses += count(name);
    // Ticks last nanoseconds, and a few are routine: it takes this many to delay a message noticeably.
    constexpr std::uint64_t ticksToAWait = 10'000;
    counts.congestion = count("counters/port_xmit_wait") / ticksToAWait + count("hw_counters/rp_cnp_handled");
    return counts;
}

Readings SentCounter::read() const
{
    if (m_bondMember.empty())
        return m_counters.read();
    // mlx5's names, and then bnxt's.
    constexpr auto driversNames = std::to_array<std::pair<std::string_view, std::string_view>>(
        {{"tx_packets_phy", "port_xmit_packets"},
         {"rx_packets_phy", counter::packetsIn},
         {"tx_total_frames", "port_xmit_packets"},
         {"rx_total_frames", counter::packetsIn}});
    const DriverStatistics statistics = driverStatistics(m_bondMember);
    Readings readings;
    for (const auto& [driversName, name] : driversNames)
        if (const auto found = statistics.find(driversName); found != statistics.end())
            readings.emplace(name, Reading{found->second});
    return readings;
}

bool SentCounter::confirms(std::uint64_t bytes) const
{
    const auto now = read();
    const auto rise = [&](const char* name) {
        const auto before = m_start.find(name);
        const auto after = now.find(name);
        return before == m_start.end() || after == now.end() ? Rise()
                                                             : riseBetween(before->second, after->second);
    };
    // Some counters come from a cache, and lag a little.
    const auto wanted = bytes - bytes / 4;
    constexpr std::uint64_t largestPacket = 4096;
    if (!m_bondMember.empty() && rise("port_rcv_packets").atLeast < wanted / largestPacket)
        return false;
    const auto words = rise("port_xmit_data");
    return words.exact ? words.atLeast >= wanted / 4
                       : rise("port_xmit_packets").atLeast >= wanted / largestPacket;
}

} // namespace lt::probe
