#pragma once

#include "casefile/events.h"

namespace lt {

/// From output under the headings of link/part_query.h.
PartsRead partsIn(std::string_view output);

/// `ran` with the values that the case needs from its output. They are stored with it, so that a later
/// parser can't change what an old case says. Format 1 stored none, so there they are parsed on reading.
event::ToolRan withParsedValues(event::ToolRan ran);

} // namespace lt
