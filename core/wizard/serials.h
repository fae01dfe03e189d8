#pragma once

#include "casefile/case_record.h"

namespace lt {

// What the parts' serial numbers say about a swap.

/// Before the first trial, and after each swap where the parts have serial numbers to compare.
bool inspectionIsDue(const CaseRecord& record);

/// While a swap waits: the link has come back since the parts were last read, so they may show the swap.
bool swapMayShow(const CaseRecord& record);

/// Whether the parts, read while `step` waited, showed another serial number in its place.
bool newSerialShows(const CaseRecord& record, const StepRecord& step);

/// Whether the parts have serial numbers that can be read.
bool hasSerials(const CaseRecord& record);

enum class SerialCheck { Unknown, Changed, Unchanged, TurnedRound };

/// Whether the part that the last step swapped has another serial number since, or another GUID.
SerialCheck serialCheckOf(const CaseRecord& record);

/// Whether a serial number or GUID shows that this unit is fitted now, and not the one of the last trial.
bool unitIsIdentified(const CaseRecord& record, Unit unit);

/// Where serial numbers show other units than the steps say, as when another cage had another module.
std::optional<Setup> setupBySerials(const CaseRecord& record);

/// The same where the parts were read during the last trial, and that was a watch.
std::optional<Setup> serialsChangedWhileAway(const CaseRecord& record);

/// Whether a serial number, a GUID or the far port bears out what an answered step of the record says of a
/// part.
bool linkShowed(const CaseRecord& record, const StepRecord& step, Part part);

/// While a step waits: a part that has another serial number, though the step doesn't change it.
std::optional<Part> partChangedUnasked(const CaseRecord& record);

} // namespace lt
