#pragma once

#include "report/report.h"

namespace lt {

/// Round trips by trial, idle ones apart from those under load, with the causes of the outliers.
ReportTable latencyTable(const Report& report);

/// The test traffic's payload check, and the MPI check.
ReportTable dataTable(const Report& report);

} // namespace lt
