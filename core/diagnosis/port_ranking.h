#pragma once

#include "link/port.h"

#include <vector>

namespace lt {

struct RankedPort {
    PortSummary port;
    bool suspect = false;
    std::string reason; ///< A phrase: "1,204 errors at the far end since its counters were cleared".
};

/// A node's ports, the likeliest suspect first. Totals are of unknown age, so this is only a guess.
std::vector<RankedPort> rankPorts(const std::vector<PortSummary>& ports);

} // namespace lt
