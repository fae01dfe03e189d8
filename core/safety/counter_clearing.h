#pragma once

#include "casefile/case_record.h"

namespace lt {

/// The command that prints an InfiniBand port's counters and then clears this one alone.
/// Nothing for a counter or a port that it can't reach.
std::optional<std::string> clearingCommand(const CaseRecord& record, End end, std::string_view counterName);

} // namespace lt
