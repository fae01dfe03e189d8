#pragma once

#include "casefile/part_inspection.h"
#include "link/port_details.h"

#include <string>

namespace lt {

/// Fills what the node's tools left empty with what the ports said to the probe.
PartsRead withDetails(PartsRead parts, const PerEnd<PortDetails>& details);

/// Whole sentences: "Reason at this port: too many bit errors." Empty where the port names no reason.
std::string linkDownReasonText(const LinkDownReason& reason);

} // namespace lt
