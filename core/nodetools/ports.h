#pragma once

#include "nodetools/port_reader.h"
#include "nodetools/shell.h"
#include "nodetools/site_commands.h"

#include <functional>
#include <memory>

namespace lt::tools {

struct FoundPort {
    PortSummary summary;
    /// A fresh reader. The shells must outlive it.
    std::function<std::unique_ptr<PortReader>()> open;
};

struct Search {
    Shells shells;
    SiteCommands commands;
    std::string device;           ///< One that the user named, which is listed even if it is virtual.
    std::string switchInterface;  ///< Empty: as LLDP says.
    bool probeServesRdma = false; ///< Then InfiniBand, Omni-Path and RoCE ports are left to the probe.
};

/// The host's ports that its own tools can read.
std::vector<FoundPort> findPorts(const Search& search);

} // namespace lt::tools
