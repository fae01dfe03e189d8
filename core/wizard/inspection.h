#pragma once

#include "casefile/case_record.h"
#include "rack/rack.h"

namespace lt {

// The scripts by which the parts show who and where they are.

/// Reads VPD, both ends' modules and the switch's identity with whatever tools the node has. It changes
/// nothing.
ToolRequest inspectionRequest(const CaseRecord& record);

inline constexpr std::string_view blinkToolId = "blink";

/// Blinks the LED of the node's port for a while, where its driver can.
ToolRequest blinkRequest(const CaseRecord& record);

} // namespace lt
