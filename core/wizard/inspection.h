#pragma once

#include "casefile/case_record.h"
#include "rack/rack.h"

namespace lt {

// Asking the parts who they are, and what their serial numbers say about a swap.

/// Reads VPD, both ends' modules and the switch's identity with whatever tools the node has. It changes
/// nothing.
ToolRequest inspectionRequest(const CaseRecord& record);

/// Before the first trial, and after each swap where the parts have serial numbers to compare.
bool inspectionIsDue(const CaseRecord& record);

enum class SerialCheck { Unknown, Changed, Unchanged, TurnedRound };

/// Whether the part that the last step swapped has another serial number since.
SerialCheck serialCheckOf(const CaseRecord& record);

/// What was fitted when the parts were last read before the last step. There must be such a reading.
Setup setupBeforeHandling(const CaseRecord& record);

/// Where serial numbers show other units than the steps say, as when another cage had another module.
std::optional<Setup> setupBySerials(const CaseRecord& record);

inline constexpr std::string_view blinkToolId = "blink";

/// Blinks the LED of the node's port for a while, where its driver can.
ToolRequest blinkRequest(const CaseRecord& record);

} // namespace lt
