#pragma once

#include "casefile/case_record.h"
#include "rack/rack.h"

namespace lt {

// The scripts by which the parts show who and where they are.

/// Reads VPD, both ends' modules and the switch's identity with whatever tools the node has. It changes
/// nothing. mlxlink writes to a switch's mailbox even to read, so a switch whose module `isKnown` is left
/// alone.
ToolRequest inspectionRequest(const CaseRecord& record, const PerEnd<bool>& isKnown);

inline constexpr std::string_view marginToolId = "margin";

/// Has mlxlink print the corrected errors of those ends.
ToolRequest marginRequest(const CaseRecord& record, const PerEnd<bool>& ends);

inline constexpr std::string_view blinkToolId = "blink";

/// Blinks the LED of the node's port for a while, where its driver can.
ToolRequest blinkRequest(const CaseRecord& record);

} // namespace lt
