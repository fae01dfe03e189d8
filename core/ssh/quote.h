#pragma once

#include <string>
#include <string_view>

namespace lt::ssh {

/// `text` as one literal word for a POSIX shell.
std::string shellQuote(std::string_view text);

} // namespace lt::ssh
