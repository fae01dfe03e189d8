#pragma once

#include "link/port_details.h"
#include "probe/management.h"

namespace lt::probe {

/// Reads a port's module and its last link-down from NVIDIA's registers, by LID.
PortDetails inspectPort(const Management& management, const Endpoint& port);

} // namespace lt::probe
