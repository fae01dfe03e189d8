#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>

namespace lt {

/// IPv6, or IPv4 mapped into it, as RoCE does.
using IpBytes = std::array<std::uint8_t, 16>;

std::optional<IpBytes> parseIpAddress(const std::string& text);
bool isIpv4(const IpBytes& address);
/// In its shortest form; IPv4 with dots alone.
std::string ipAddressText(const IpBytes& address);

} // namespace lt
