#pragma once

#include "link/port.h"

#include <optional>
#include <vector>

namespace lt {

/// The light of one direction, with the module's own alarm limits.
struct LightLevels {
    std::vector<double> lanesDbm; ///< By the link's lane. Empty where the module measures none.
    std::optional<double> lowDbm;
    std::optional<double> highDbm;

    bool operator==(const LightLevels&) const = default;
};

/// Why a port's link last went down, in NVIDIA's codes. 0 is no reason.
struct LinkDownReason {
    int own = 0;
    int partners = 0; ///< As the other end told it.
    std::optional<bool> intended;
    std::optional<bool> ownReceiver; ///< Which receiver gave up: this port's, or the other end's.

    bool operator==(const LinkDownReason&) const = default;
};

/// What a port says on request about itself and its module. Empty where unknown.
struct PortDetails {
    Identity chassis; ///< A switch's.
    Identity module;
    std::optional<bool> copper;
    std::optional<bool> separable; ///< An optical module from which the fibre can be pulled.
    LightLevels received;
    LightLevels sent;
    std::optional<double> celsius;
    std::optional<LinkDownReason> lastDown;

    bool operator==(const PortDetails&) const = default;
};

} // namespace lt
