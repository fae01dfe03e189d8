#pragma once

#include "report/report.h"

namespace lt {

ReportTable endsTable(const Report& report);
ReportTable trialsTable(const Report& report);

/// Latency, causes, the parts seen, counters that rose, findings, the timeline, versions and the rest.
std::vector<ReportTable> supportingTables(const Report& report);

/// "Confidence 99.3%. Issued 2031-03-04 12:05:27 UTC."; empty while the case is open.
std::string verdictLine(const Report& report);

/// Names the spares that proved faulty; empty where none did.
std::string badSparesLine(const Report& report);

/// "Photo 2, added 2031-03-04 12:09:00 UTC: The label".
std::string photoLine(const Timed<event::Photo>& photo);

/// A field's value with its remark; empty where it is a blank.
std::string fieldText(const ReportField& field);

} // namespace lt
