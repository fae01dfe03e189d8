#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace lt::ssh {

/// `text` as one literal word for a POSIX shell.
std::string shellQuote(std::string_view text);

/// A command line of these literal words.
std::string shellCommand(const std::vector<std::string>& words);

/// The same, but bare where that is safe: for a command that a person will read.
std::string shellWord(std::string_view text);

} // namespace lt::ssh
