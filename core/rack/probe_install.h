#pragma once

#include "rack/launch.h"

#include <functional>

namespace lt {

struct ProbeOrder {
    std::filesystem::path file; ///< The program to upload; empty for the one that fits the node.
    NodeLaunch::Rights rights;
    std::function<void()> onUpload;
};

/// Starts the probe that the site installed, or else an uploaded one. The channel's output begins with the
/// probe's greeting, or ends at once where the probe doesn't run.
Result<ssh::Channel> launchProbe(ssh::Session& session, const ProbeOrder& order);

} // namespace lt
