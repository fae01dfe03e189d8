#pragma once

#include "casefile/case_record.h"
#include "report/table.h"

namespace lt {

/// Who made each unit that was fitted and could be read, with its serial number.
ReportTable partsTable(const CaseRecord& record);

/// Light by lane and the error correction histogram at each end as found, against their limits.
ReportTable signalTable(const CaseRecord& record);

} // namespace lt
