#pragma once

#include "protocol/messages.h"

#include <filesystem>

namespace lt::probe {

// These use open, read and opendir alone: the InfiniBand simulator intercepts nothing else.

/// A file's content without blanks around it; empty where it can't be read.
std::string textAt(const std::filesystem::path& file);
/// Decimal, or hexadecimal after "0x". Nothing for a failed read or "N/A (no PMA)".
std::optional<std::uint64_t> numberAt(const std::filesystem::path& file);
/// Sorted; empty where there is no such directory.
std::vector<std::string> entriesOf(const std::filesystem::path& directory);

/// What stays the same about a port while its driver is loaded.
struct SysfsPort {
    Endpoint endpoint;
    Fabric fabric = Fabric::InfiniBand;
    bool virtualFunction = false;
    std::filesystem::path directory;
    std::filesystem::path netdev; ///< On Ethernet, the interface's directory; otherwise empty.
    std::string interface;        ///< Its name, also for IP over InfiniBand.
    /// The endpoint's, but for the later members of a bond: these go by their interfaces' names.
    protocol::PortName rdmaPort;
    bool bonded = false; ///< One of several cables under one RDMA port.
    bool iwarp = false;
    bool lacksSubnetQueries = false; ///< As a link of several planes does. `planesDevice` then sends them.
    std::string planesDevice;
    int planes = 1;

    /// With no far end. Unknown where the port has gone.
    LinkState link() const;
    std::optional<int> lid() const;
    int managerLid() const;
    /// On InfiniBand, only the first.
    std::vector<protocol::Gid> gids() const;
    /// Empty on Ethernet.
    protocol::PartitionKeys partitionKeys() const;

    bool operator==(const SysfsPort&) const = default;
};

} // namespace lt::probe
