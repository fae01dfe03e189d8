#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace lt {

/// Text from a node or a file, made safe for a terminal: control characters become spaces.
/// Line breaks are kept.
std::string printable(std::string_view text);

std::string_view trimmed(std::string_view text);
std::string capitalised(std::string text);
/// Of ASCII letters only, whatever the locale.
std::string lowerCase(std::string_view text);

/// "a", "a and b", "a, b and c".
std::string listText(const std::vector<std::string>& items, std::string_view conjunction = "and");

/// "1 error", "12,345 errors".
std::string countText(std::uint64_t count, std::string_view noun);

/// "12,345".
std::string groupedDigits(std::uint64_t number);

/// A probability as "68%" or "99.7%". Rounds towards doubt, and never claims certainty.
std::string percentText(double probability);

} // namespace lt
