#pragma once

#include "base/result.h"
#include "casefile/case_record.h"

// A person as the source of one end's counters: of both ends by phone, and of an Ethernet switch that can't
// be read from the node.
namespace lt {

inline constexpr std::string_view unreadableCountId = "unreadable-count";

/// One refusal ends it for the far end.
bool isTyped(const CaseRecord& record, End end);

/// A count, a sum as "12+0+3" or one port's pasted output; perhaps followed by "at 14:32", in this
/// machine's time zone. The problem says what to type instead.
Result<Observation> observationIn(std::string_view text, End end, const CaseRecord& record, Instant now);

} // namespace lt
