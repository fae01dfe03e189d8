#pragma once

#include "casefile/case_record.h"

namespace lt {

/// What was reported, what the link's past shows and what was first measured, as sentences. May be empty.
std::string symptomOf(const CaseRecord& record);

/// When the fault was first seen, and how that is known. Empty where it never showed.
std::string firstSeenOf(const CaseRecord& record);

} // namespace lt
