#pragma once

#include "link/counters.h"
#include "link/parts.h"

namespace lt {

/// Some or all of one end's counters, by their catalogue names.
struct Observation {
    End end = End::Near;
    /// Names the port, its boot and the way it was read. Readings of two origins give no difference.
    std::string origin;
    Readings readings;
};

} // namespace lt
