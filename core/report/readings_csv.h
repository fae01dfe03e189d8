#pragma once

#include "casefile/case_record.h"

namespace lt {

/// A row for each second of contact, then one for each stated reading, as RFC 4180 has it.
/// An empty cell is unknown, never zero.
std::string readingsCsv(const CaseRecord& record);

} // namespace lt
