#pragma once

#include "report/report.h"

namespace lt {

/// One indented JSON object. Add to its keys and to the schema, and never rename one.
std::string reportJson(const Report& report);

/// The JSON Schema that it keeps to: resources/report.schema.json.
std::string_view reportSchema();

} // namespace lt
