#pragma once

#include <string>
#include <string_view>

// Comparing names as people type them.
namespace lt::records {

/// In lower case, and without blanks or punctuation.
std::string folded(std::string_view text);

/// Whether the folded text starts with one of the words, which stand between blanks.
bool startsWithAny(std::string_view text, std::string_view words);

/// "7", "07", "P7" and "port 7" are one port; "1/7" and "17" are others.
bool samePortLabel(std::string_view a, std::string_view b);

/// Whether `port` is one of those that `cage` is split into: "7/2" or "swp7s1" of "7".
bool isSplitFrom(std::string_view port, std::string_view cage);

} // namespace lt::records
