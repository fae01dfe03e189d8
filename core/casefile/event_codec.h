#pragma once

#include "base/result.h"
#include "casefile/events.h"

namespace lt {

/// One line of a case file, without its line break.
std::string encodeEvent(const Event& event);

/// Nothing for a kind of event that a later release added. The problem's cause is a phrase.
Result<std::optional<Event>> decodeEvent(std::string_view line);

} // namespace lt
