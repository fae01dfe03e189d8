#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace lt::ssh {

/// The names on the Host lines of an ssh_config and of what it includes, without patterns. It only reads:
/// no Match command runs. An empty path stands for the user's own file.
std::vector<std::string> hostAliases(const std::filesystem::path& configFile);

} // namespace lt::ssh
