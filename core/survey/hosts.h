#pragma once

#include "base/result.h"

#include <string_view>
#include <vector>

namespace lt::survey {

inline constexpr std::size_t mostHosts = 100'000;

/// "node[01-04,07],rack[1-2]n[1-8] root@login1" as names, in that order and each once. Never empty.
Result<std::vector<std::string>> expandHosts(std::string_view ranges);

/// One name or list of ranges a line, with comments and what MPI's host files put behind a name.
/// `file` is for the messages.
Result<std::vector<std::string>> hostsInFile(std::string_view bytes, const std::string& file);

} // namespace lt::survey
