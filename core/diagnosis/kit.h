#pragma once

#include "link/parts.h"

#include <optional>
#include <string>

namespace lt {

/// What the link is made of, and what the technician has at hand.
struct Kit {
    EnumMap<Part, int> spares;
    bool optics = false;             ///< Two pluggable modules and a fibre, instead of one cable.
    bool modulesStayInCages = false; ///< Another switch port means another module.
    std::optional<int> minutesAtHand;

    /// The setup once `unit` is fitted, with whatever else changes along with it.
    Setup withFitted(Setup setup, Unit unit) const;

    bool operator==(const Kit&) const = default;
};

inline constexpr int mostSpares = 99;

/// What makes the kit unusable, as a phrase.
std::optional<std::string> faultIn(const Kit& kit);

} // namespace lt
