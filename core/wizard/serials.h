#pragma once

#include "casefile/case_record.h"

namespace lt {

// What the parts' serial numbers say about a swap.

/// Before the first trial, and after each swap where the parts have serial numbers to compare.
bool inspectionIsDue(const CaseRecord& record);

enum class SerialCheck { Unknown, Changed, Unchanged, TurnedRound };

/// Whether the part that the last step swapped has another serial number since.
SerialCheck serialCheckOf(const CaseRecord& record);

/// What was fitted when the parts were last read before the last step. There must be such a reading.
Setup setupBeforeHandling(const CaseRecord& record);

/// Where serial numbers show other units than the steps say, as when another cage had another module.
std::optional<Setup> setupBySerials(const CaseRecord& record);

} // namespace lt
