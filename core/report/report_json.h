#pragma once

#include "report/report.h"

namespace lt {

/// One indented JSON object. docs/report.md lists its keys: add to them, never rename one.
std::string reportJson(const Report& report);

} // namespace lt
