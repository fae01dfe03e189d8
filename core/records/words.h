#pragma once

#include <string>
#include <string_view>

// Comparing names as people type them.
namespace lt::records {

/// In lower case, and without blanks or punctuation.
std::string folded(std::string_view text);

/// "7", "07", "P7" and "port 7" are one port; "1/7" and "17" are others.
bool samePortLabel(std::string_view a, std::string_view b);

} // namespace lt::records
