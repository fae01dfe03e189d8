#pragma once

#include "protocol/messages.h"

namespace lt::probe {

/// Without IPv6's link-local addresses, which mean nothing to another node.
std::vector<protocol::IpAddress> ipAddresses();

/// The interface by which the kernel would send to `address`, then those under it, as under a bond or a
/// VLAN. Empty where there is no route. Nothing is sent.
std::vector<std::string> routeTo(const std::string& address);

} // namespace lt::probe
