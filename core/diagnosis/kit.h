#pragma once

#include "link/parts.h"

#include <optional>
#include <string>

namespace lt {

/// A healthy link on the same switch, whose cable and port stand in for spares.
struct Neighbour {
    std::string node;
    int port = 0;

    bool operator==(const Neighbour&) const = default;
};

/// What the link is made of, and what the technician has at hand.
struct Kit {
    EnumMap<Part, int> spares;
    bool optics = false;             ///< Two pluggable modules and a fibre, instead of one cable.
    bool modulesStayInCages = false; ///< Another switch port means another module.
    std::optional<int> minutesAtHand;

    bool operator==(const Kit&) const = default;
};

} // namespace lt
