#pragma once

#include "link/port.h"

namespace lt::tools {

/// The start of a script about one of the node's ports. It sets $dev, $port, $pci and the network
/// interface $nic, each empty where there is none, and defines `has TOOL` and the deviceFunctions.
std::string deviceScript(const Endpoint& port);

} // namespace lt::tools
