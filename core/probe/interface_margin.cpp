#include "probe/interface_margin.h"

#include "base/files.h"
#include "link/fec.h"
#include "probe/margin_query.h"

#include <algorithm>
#include <cstring>
#include <linux/ethtool.h>
#include <linux/sockios.h>
#include <net/if.h>
#include <sys/ioctl.h>
#include <sys/socket.h>
#include <vector>

namespace lt::probe {
namespace {

/// mlx5's names, and then bnxt's and sfc's.
constexpr auto driversNames = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"rx_corrected_bits_phy", counter::correctedBits},
    {"rx_bits_phy", counter::bitsIn},
    {"rx_err_lane_0_phy", counter::lanes[0]},
    {"rx_err_lane_1_phy", counter::lanes[1]},
    {"rx_err_lane_2_phy", counter::lanes[2]},
    {"rx_err_lane_3_phy", counter::lanes[3]},
    {"rx_corrected_bits", counter::correctedBits},
    {"rx_bits", counter::bitsIn},
    {"rx_fec_corrected_blocks", counter::correctedBlocks},
    {"rx_fec_uncorrectable_blocks", counter::uncorrectableBlocks},
    {"fec_corrected_errors", counter::correctedBlocks},
    {"fec_uncorrected_errors", counter::uncorrectableBlocks},
});

/// Sends `header`, and puts the kernel's back. Returns the `room` values behind it; none where it fails.
template <class Value, class Header>
std::vector<Value> askDriver(const std::string& interface, Header& header, std::size_t room)
{
    std::vector<char> buffer(sizeof header + room * sizeof(Value));
    std::memcpy(buffer.data(), &header, sizeof header);
    ifreq request{};
    interface.copy(request.ifr_name, IFNAMSIZ - 1);
    request.ifr_data = buffer.data();
    const Descriptor socket(::socket(AF_INET, SOCK_DGRAM | SOCK_CLOEXEC, 0));
    if (::ioctl(socket.get(), SIOCETHTOOL, &request) != 0)
        return {};
    std::memcpy(&header, buffer.data(), sizeof header);
    std::vector<Value> values(room);
    std::memcpy(values.data(), &buffer[sizeof header], room * sizeof(Value));
    return values;
}

} // namespace

DriverStatistics driverStatistics(const std::string& interface)
{
    ethtool_sset_info sets{.cmd = ETHTOOL_GSSET_INFO, .sset_mask = 1U << ETH_SS_STATS};
    const auto lengths = askDriver<std::uint32_t>(interface, sets, 1);
    if (lengths.empty() || sets.sset_mask == 0)
        return {};
    // The kernel writes as many as there are by then, and a driver that gets more queues has more.
    const std::size_t count = lengths.front();
    const std::size_t room = 2 * count + 16384;
    ethtool_gstrings strings{.cmd = ETHTOOL_GSTRINGS, .string_set = ETH_SS_STATS};
    ethtool_stats numbers{.cmd = ETHTOOL_GSTATS};
    const auto labels = askDriver<std::array<char, ETH_GSTRING_LEN>>(interface, strings, room);
    const auto values = askDriver<std::uint64_t>(interface, numbers, room);

    DriverStatistics statistics;
    for (std::size_t index = 0; strings.len == count && numbers.n_stats == count && index < count; ++index)
        statistics.emplace(
            std::string(labels[index].data(), ::strnlen(labels[index].data(), ETH_GSTRING_LEN)),
            values[index]);
    return statistics;
}

Readings marginIn(const DriverStatistics& statistics, FecReport fec, Fabric fabric, const LinkRate& rate)
{
    Readings readings;
    for (const auto& [driversName, name] : driversNames)
        if (const auto found = statistics.find(driversName);
            found != statistics.end() && (found->second > 0 || name != counter::bitsIn))
            readings.emplace(name, Reading{found->second});
    readings.merge(fec.counters);

    // An adapter's firmware may leave these at zero on InfiniBand, which would pass for a perfect link.
    const auto corrected = readings.find(counter::correctedBits);
    if (fec.mode == "off" ||
        (fabric == Fabric::InfiniBand && (corrected == readings.end() || corrected->second.value == 0)))
        return {};

    // Drivers list four lanes for any link. On Ethernet the link's own are unknown, so unused ones must tell.
    for (int lane = counter::lanes.size() - 1; lane >= (fabric == Fabric::Ethernet ? 1 : rate.lanes);
         --lane) {
        const auto found = readings.find(counter::lanes.at(lane));
        if (found == readings.end())
            continue;
        if (fabric == Fabric::Ethernet && found->second.value > 0)
            break;
        readings.erase(found);
    }
    return readings;
}

Readings InterfaceMargin::read(const std::string& interface, Fabric fabric, const LinkRate& rate)
{
    if (Clock::now() < m_readAt)
        return {};
    m_readAt = Clock::now() + marginPeriod;
    const bool ethernet = fabric == Fabric::Ethernet;
    if (rate.laneMbps < leastLaneMbpsWithFec) {
        m_access = {};
        return {};
    }
    const FecReport fec = ethernet ? askForFec(interface).value_or(FecReport()) : FecReport();
    Readings readings = marginIn(driverStatistics(interface), fec, fabric, rate);

    m_access = {.readable = readings.contains(counter::correctedBits),
                .fec = fec.mode.empty() || fec.mode == "off" ? fec.mode : fecCodeOf(fec.mode, rate, false)};
    if (m_access.readable)
        m_access.detail =
            "The driver of " + interface + " gives corrected bits" +
            (readings.contains(counter::fecBins[0]) ? ", and the FEC histogram." : ", but no FEC histogram.");
    else if (!ethernet || (!fec.mode.empty() && fec.mode != "off"))
        m_access.detail = interface.empty()
                              ? "The port has no network interface whose driver could give corrected bits."
                              : "The driver of " + interface + " doesn't count corrected bits.";
    return readings;
}

} // namespace lt::probe
