#pragma once

#include "base/i18n.h"

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace lt {

/// Text from a node or a file, made safe for a terminal: control characters become spaces.
/// Line breaks are kept.
std::string printable(std::string_view text);

/// The same, and line breaks become spaces too.
std::string printableLine(std::string_view text);

std::string_view trimmed(std::string_view text);

/// What stands before and after the first `separator`. Without one, all of the text is before it.
std::pair<std::string_view, std::string_view> splitAt(std::string_view text, char separator);

/// What stands between any of the `separators`, without empty pieces.
std::vector<std::string_view> piecesOf(std::string_view text, std::string_view separators);

/// Beyond ASCII, it follows the locale.
std::string capitalised(std::string text);
/// Changes ASCII letters only, whatever the locale.
std::string lowerCase(std::string_view text);

/// "a", "a and b", "a, b and c".
std::string listText(const std::vector<std::string>& items);
/// Of a list of over five, "a, b, c, d and 7 more".
std::string someOf(std::vector<std::string> items);
/// "a, b or c".
std::string choiceText(const std::vector<std::string>& items);

/// A probability as "68%" or "99.7%". Rounds towards doubt, and never claims certainty.
std::string percentText(double probability);

} // namespace lt
