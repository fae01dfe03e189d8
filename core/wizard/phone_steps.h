#pragma once

#include "base/result.h"
#include "casefile/case_record.h"

// A case by phone: the program never reaches the link, and a person reads everything out.
namespace lt {

namespace step_id {
inline constexpr std::string_view linkUp = "link-up";
inline constexpr std::string_view nodeCounters = "node-counters";
} // namespace step_id

/// `device` is NAME, NAME:PORT or empty.
Result<Target> targetByPhone(const std::string& host, const std::string& device);

/// What is known of such a link before anything is read.
LinkDescription linkByPhone(const Target& target, Fabric fabric);

/// The switch's counters are asked for until that is refused once. Myrinet's loopback test needs none.
bool switchIsReadOut(const CaseRecord& record);

Step linkUpStep(const CaseRecord& record);
Step readingStep(const CaseRecord& record, End end);
Step clearByHandStep(const CaseRecord& record, End end);

} // namespace lt
