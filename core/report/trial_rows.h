#pragma once

#include "report/report.h"

namespace lt {

ReportTrial reportTrial(const CaseRecord& record, const Trial& trial);

/// How the trials' limits are worked out, and from whose figure.
std::string limitSourceText(const CaseRecord& record, Audience audience);

} // namespace lt
