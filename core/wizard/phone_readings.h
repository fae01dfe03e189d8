#pragma once

#include "base/result.h"
#include "casefile/case_record.h"

namespace lt {

/// A count, a sum as "12+0+3" or one port's pasted output; perhaps followed by "at 14:32", in this
/// machine's time zone. The problem says what to type instead.
Result<event::ReadingStated> readingIn(std::string_view text, End end, const CaseRecord& record, Instant now);

/// The time from one reading of each end to the next.
struct Round {
    int seconds = 0;
    Second whole; ///< As if it had all happened in one.
};

/// Those of a trial by phone. One that still lacks the switch's reading is there with that end unread.
std::vector<Round> roundsOf(const CaseRecord& record, const Trial& trial);

} // namespace lt
