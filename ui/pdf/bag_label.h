#pragma once

#include "base/result.h"
#include "report/report.h"

namespace lt {

/// A PDF with a label of 100 by 62 mm for each part to return. Needs a QApplication.
Result<std::string> bagLabelPdf(const Report& report);

} // namespace lt
