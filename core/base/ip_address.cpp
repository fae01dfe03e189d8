#include "base/ip_address.h"

#include "base/sockets.h"

#include <algorithm>

namespace lt {

std::optional<IpBytes> parseIpAddress(const std::string& text)
{
    IpBytes bytes{0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0xFF, 0xFF};
    if (::inet_pton(AF_INET, text.c_str(), &bytes[12]) == 1 ||
        ::inet_pton(AF_INET6, text.c_str(), bytes.data()) == 1)
        return bytes;
    return std::nullopt;
}

bool isIpv4(const IpBytes& address)
{
    constexpr std::array<std::uint8_t, 12> mapped{0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0xFF, 0xFF};
    return std::equal(mapped.begin(), mapped.end(), address.begin());
}

std::string ipAddressText(const IpBytes& address)
{
    std::array<char, INET6_ADDRSTRLEN> text{};
    const bool old = isIpv4(address);
    ::inet_ntop(old ? AF_INET : AF_INET6, &address[old ? 12 : 0], text.data(), text.size());
    return text.data();
}

} // namespace lt
