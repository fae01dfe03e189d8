#pragma once

#include "probe/basics.h"
#include "probe/fec_netlink.h"

#include <map>

namespace lt::probe {

/// What `ethtool -S` prints, by the driver's names.
using DriverStatistics = std::map<std::string, std::uint64_t, std::less<>>;

/// Needs no root. Empty where the interface has none.
DriverStatistics driverStatistics(const std::string& interface);

/// The counters of error correction in a driver's statistics and in its FEC report.
Readings marginIn(const DriverStatistics& statistics, FecReport fec, Fabric fabric, const LinkRate& rate);

/// Reads the margin of one of the node's ports from the driver of its network interface.
class InterfaceMargin {
public:
    /// Empty where it is too soon, or the driver has no such counters. The link must be up.
    Readings read(const std::string& interface, Fabric fabric, const LinkRate& rate);
    const protocol::MarginAccess& access() const { return m_access; }

private:
    Clock::time_point m_readAt;
    protocol::MarginAccess m_access;
};

} // namespace lt::probe
