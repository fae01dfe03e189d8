#pragma once

#include "casefile/case_record.h"

// The steps that ask a person to read the link.
namespace lt {

namespace step_id {
inline constexpr std::string_view linkUp = "link-up";
inline constexpr std::string_view nodeCounters = "node-counters";
} // namespace step_id

Step linkUpStep(const CaseRecord& record);
Step readingStep(const CaseRecord& record, End end);
Step clearByHandStep(const CaseRecord& record, End end);

} // namespace lt
