#pragma once

// Finds network addresses and domain names in free text.

#include <optional>
#include <string>
#include <string_view>

namespace lt::network_text {

/// An ASCII letter or digit. Other scripts put no space around a name, so they end a word.
bool isWordCharacter(char next);

/// Whether `at` is not in the middle of a word. A terminal's colour code is no part of one.
bool isBoundary(std::string_view text, std::size_t at);

struct Address {
    std::size_t length = 0;
    std::string canonical; ///< The same for every spelling.
};

/// The IPv4, IPv6 or hardware address that starts at `at`.
std::optional<Address> addressAt(std::string_view text, std::size_t at);

/// Whether the text before `at` announces a version, which can look like an IPv4 address.
bool announcesVersion(std::string_view text, std::size_t at);

/// The letters, digits, hyphens and inner dots from `at` on.
std::string_view dottedNameAt(std::string_view text, std::size_t at);

/// "login.example.org", but not "libmpi.so" or "report.tar.gz".
bool looksLikeDomainName(std::string_view name);

} // namespace lt::network_text
