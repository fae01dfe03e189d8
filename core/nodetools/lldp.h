#pragma once

#include "link/port.h"

namespace lt::tools {

/// The neighbour in `lldpctl -f keyvalue INTERFACE`. Nothing unless there is exactly one.
std::optional<Endpoint> neighbourIn(std::string_view text, std::string_view interface);

/// A number that differs between a switch's ports: 12 for "swp12", 1012 for "Ethernet1/12".
int portNumberOf(std::string_view label);

} // namespace lt::tools
