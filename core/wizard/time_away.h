#pragma once

#include "casefile/case_record.h"

namespace lt {

/// What happened to a link on watch since it was last read. A restart, or a counter that was cleared or is
/// full, gives only a lower bound of its drops.
TimeAway timeAway(const CaseRecord& record, const std::vector<Observation>& counters, Instant now);

} // namespace lt
