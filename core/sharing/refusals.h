#pragma once

#include "base/result.h"

#include <optional>
#include <string_view>

namespace lt::sharing {

/// Words what the scripts' `refuse` has printed: a reason, then its details, a line each.
std::optional<Problem> refusalIn(std::string_view printed);

} // namespace lt::sharing
