#include "probe/sysfs_counters.h"

#include "base/files.h"

#include <fcntl.h>

namespace lt::probe {
namespace {

/// True also of a file whose reads fail.
bool opens(const std::filesystem::path& file)
{
    return static_cast<bool>(Descriptor(::open(file.c_str(), O_RDONLY | O_CLOEXEC)));
}

} // namespace

SysfsCounters::SysfsCounters(const SysfsPort& port)
{
    if (port.fabric == Fabric::Ethernet)
        addEthernet(port);
    else
        addInfiniBand(port);

    for (const auto* name : {"out_of_buffer", "packet_seq_err", "out_of_sequence", "local_ack_timeout_err"})
        add(name, port.directory / "hw_counters" / name, 32);

    // A virtual function's error counters stay at zero whatever the cable does.
    if (port.virtualFunction)
        std::erase_if(m_sources, [](const auto& source) { return isPhysical(source.first); });
}

void SysfsCounters::addInfiniBand(const SysfsPort& port)
{
    const auto directory = port.directory / "counters";
    // The kernel offers the unicast counters only from the 64-bit set.
    const bool wideTraffic = opens(directory / "unicast_rcv_packets");
    for (const auto& info : counterCatalogue())
        add(info.name, directory / info.name, wideTraffic && !info.trouble ? 64 : info.bits);

    // On Omni-Path the first is always zero, the next two rise on healthy links, and data has other units.
    if (port.fabric == Fabric::OmniPath)
        for (const auto* name : {"symbol_error", "link_error_recovery", "local_link_integrity_errors",
                                 "port_rcv_data", "port_xmit_data"})
            m_sources.erase(name);
}

void SysfsCounters::addEthernet(const SysfsPort& port)
{
    // An interface's packet counts may leave out RDMA traffic, so the device's own come first.
    const auto driver = port.directory / "hw_counters";
    add(counter::packetsIn, port.directory / "counters/port_rcv_packets", 64);
    add("port_xmit_packets", port.directory / "counters/port_xmit_packets", 64);
    add(counter::packetsIn, driver / "rcvd_pkts", 64);
    add("port_xmit_packets", driver / "sent_pkts", 64);
    add(counter::packetsIn, driver / "rx_pkts", 64);
    add("port_xmit_packets", driver / "tx_pkts", 64);
    add("packet_seq_err", driver / "rcvd_seq_err", 64);
    add("out_of_sequence", driver / "out_of_seq_request", 64);
    if (port.netdev.empty())
        return;

    const auto statistics = port.netdev / "statistics";
    add(counter::packetsIn, statistics / "rx_packets", 64);
    add("port_xmit_packets", statistics / "tx_packets", 64);
    // The device counts for all members of a bond. Only ethtool has one member's RDMA packets.
    if (port.bonded)
        std::erase_if(m_sources, [](const auto& source) { return !counterNamed(source.first)->trouble; });
    for (const auto* name : {"rx_crc_errors", "rx_frame_errors", "rx_missed_errors", "rx_length_errors"})
        add(name, statistics / name, 64);
    add(counter::linkDowned, port.netdev / "carrier_down_count", 32);
}

void SysfsCounters::add(std::string_view name, const std::filesystem::path& file, int bits)
{
    if (opens(file))
        m_sources.try_emplace(name, Source{file, bits});
}

Readings SysfsCounters::read() const
{
    Readings readings;
    for (const auto& [name, source] : m_sources) {
        const auto value = numberAt(source.file);
        const bool widened = source.bits < 64 && value.value_or(0) >> source.bits != 0;
        readings.emplace(name, Reading{value, widened ? 64 : source.bits});
    }
    return readings;
}

} // namespace lt::probe
