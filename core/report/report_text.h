#pragma once

#include "report/report.h"

namespace lt {

/// Plain text to paste into a ticket or print in a terminal. It doesn't rely on a fixed-width font.
std::string reportText(const Report& report);

} // namespace lt
