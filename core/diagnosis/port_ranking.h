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

/// Whether a device's name or GUID, and its port unless that is 0, mean this link. A switch goes by its name
/// too, and a link between two switches by either end.
bool namesLink(const std::string& device, int port, const Endpoint& nearEnd,
               const std::optional<Endpoint>& farEnd);

} // namespace lt
