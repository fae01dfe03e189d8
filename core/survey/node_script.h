#pragma once

// One look at all ports of a node, as one script: ClusterShell can hold no conversation. Pure.

#include "nodetools/site_commands.h"
#include "survey/ledger.h"

namespace lt::survey {

/// The last line that the script prints.
inline constexpr std::string_view nodeScriptEnd = "==== end";

/// For a POSIX sh's input. With `interface`, that is the only port read, and it may be virtual.
std::string nodeScript(const tools::SiteCommands& commands, const std::string& interface);

/// Adds the links in what the script printed on `host`, and returns how many ports there were.
std::size_t addNodeOutput(Ledger& ledger, const std::string& host, std::string_view output,
                          bool margin = true);

} // namespace lt::survey
