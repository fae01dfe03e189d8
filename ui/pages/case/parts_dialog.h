#pragma once

#include "casefile/case_record.h"

class QPushButton;

namespace lt {

/// A button that shows the parts' serial numbers, and their light and error correction against the limits.
/// The record must outlive it.
QPushButton* makePartsButton(const CaseRecord& record);

/// Whether the parts have told anything to show.
bool hasPartsToShow(const CaseRecord& record);

} // namespace lt
