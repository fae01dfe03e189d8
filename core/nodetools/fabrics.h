#pragma once

#include "nodetools/reading.h"

namespace lt::tools {

std::unique_ptr<PortReader> readInfiniBand(Shell& host, Endpoint port);
std::unique_ptr<PortReader> readOmniPath(Shell& host, Endpoint port);

/// A line that prints an InfiniBand or Omni-Path port's files in sysfs.
std::string sysfsLineFor(const Endpoint& port);

std::vector<FoundPort> findMyrinetPorts(const Search& search);

/// `alone`: the node has no port of another fabric.
std::vector<FoundPort> findEthernetPorts(const Search& search, bool alone);

} // namespace lt::tools
