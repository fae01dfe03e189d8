#pragma once

#include "reading/explanation.h"

namespace lt::reading {

/// Joins the reports and logged events of each port, and warns of what it had to assume.
std::vector<Port> portsIn(std::vector<formats::Output>& outputs, std::vector<std::string>& warnings);

/// "leaf3 port 11", "cn04 mlx4_0 port 1", "LID 9 port 14". Empty where nothing names the port.
std::string placeText(const Endpoint& endpoint, std::string_view portGuid = {},
                      std::optional<Fabric> fabric = {});

/// "active", "down", "training", "up" for a link whose logical state isn't told, or "unknown".
std::string_view stateText(const formats::PortReport& port);

/// Empty where the rate is unknown.
std::string speedText(const formats::PortReport& port);

} // namespace lt::reading
