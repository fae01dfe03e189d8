#pragma once

#include "report/report.h"

namespace lt {

/// What goes back to the vendor for a part found faulty: for a port, that is its switch or line card.
PartToReturn partToReturn(const CaseRecord& record, Part part);

} // namespace lt
