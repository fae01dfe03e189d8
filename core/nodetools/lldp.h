#pragma once

#include "link/port.h"

namespace lt::tools {

/// The neighbour in `lldpctl -f keyvalue INTERFACE`. Nothing unless there is exactly one.
std::optional<Endpoint> neighbourIn(std::string_view text, std::string_view interface);

/// The same, but all of them, up to a few.
std::vector<Endpoint> neighboursIn(std::string_view text, std::string_view interface);

/// Only such a name from LLDP is ever logged in to: it can be no option, user, path or syntax.
bool isPlainHostName(std::string_view name);

/// A number that differs between a switch's ports: 12 for "swp12", 1012 for "Ethernet1/12".
int portNumberOf(std::string_view label);

} // namespace lt::tools
