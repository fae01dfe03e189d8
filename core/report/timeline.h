#pragma once

#include "report/report.h"

namespace lt {

/// Everything that people did and said in a case, with its trials and its verdict, in order.
std::vector<Timed<std::string>> timelineOf(const CaseRecord& record, const std::vector<ReportTrial>& trials,
                                           Audience audience);

} // namespace lt
