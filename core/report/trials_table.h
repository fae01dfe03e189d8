#pragma once

#include "report/report.h"

namespace lt {

/// What was fitted in each trial, and its errors against their limit.
ReportTable trialsTable(const Report& report);

} // namespace lt
