#pragma once

#include "base/result.h"

namespace lt {

/// How a site wants the probe to get onto its nodes. It never comes from a case file.
struct ProbePolicy {
    std::string sitePath; ///< Where the nodes have it. Empty: linktriage-probe on their PATH, if any.
    bool upload = true;
};

/// From /etc/linktriage/probe.json, then the user's own, which can't allow what the first forbids.
Result<ProbePolicy> loadProbePolicy();

} // namespace lt
