#pragma once

#include "base/result.h"

namespace lt::tools {

/// Lines for a POSIX sh on the node. docs/fabrics.md names the variables that they may use.
struct MyrinetCommands {
    std::string info;
    std::string counters;
    std::string loopback;
};

struct SiteCommands {
    MyrinetCommands gm;
    MyrinetCommands mx;
    std::string gm1Remap; ///< Shown to the technician, and never run.
};

/// The built-in lines, overridden by /etc/linktriage/commands.json, then by the user's
/// linktriage/commands.json under $XDG_CONFIG_HOME.
Result<SiteCommands> loadSiteCommands();

} // namespace lt::tools
