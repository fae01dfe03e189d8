#pragma once

#include "casefile/case_record.h"
#include "pdf/page_flow.h"

namespace lt {

/// The window's plots, as far as the case has them. The flow refers to `record` from then on.
void addFigures(PageFlow& flow, const CaseRecord& record);

} // namespace lt
