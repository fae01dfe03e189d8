#pragma once

#include "report/report.h"

namespace lt {

ReportTable endsTable(const Report& report);

/// Latency, causes, the parts seen, counters that rose, findings, the timeline, versions and the rest.
std::vector<ReportTable> supportingTables(const Report& report);

} // namespace lt
