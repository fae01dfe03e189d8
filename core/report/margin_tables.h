#pragma once

#include "report/report.h"

namespace lt {

// The proof of a fault that shows no errors.

/// Each trial's raw bit error rate and histogram tail at each end, with their limits.
ReportTable marginTable(const Report& report);

/// The link's drops before the case, and in each watch.
ReportTable dropsTable(const Report& report);

} // namespace lt
