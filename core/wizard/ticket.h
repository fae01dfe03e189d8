#pragma once

#include "diagnosis/drops.h"

#include <optional>
#include <string>

namespace lt {

/// What was reported of a link.
struct Ticket {
    std::string number;
    std::string symptom;
    std::optional<DropCount> drops;
};

} // namespace lt
