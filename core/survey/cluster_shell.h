#pragma once

#include "base/clock.h"
#include "base/result.h"
#include "ssh/session.h"

#include <functional>
#include <vector>

namespace lt::survey {

/// Called once for each host, as soon as it has finished.
using NodeAnswered = std::function<void(const std::string& host, const Result<std::string>& output)>;

/// Runs a nodeScript() on the hosts, through clush on `head`.
Result<> runThroughClusterShell(ssh::Session& head, const std::vector<std::string>& hosts,
                                const std::string& script, Seconds timeout, const NodeAnswered& answered);

} // namespace lt::survey
