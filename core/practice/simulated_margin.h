#pragma once

#include "link/counters.h"

#include <random>

namespace lt {

/// What one receiver of the practice rack has to repair.
struct SimulatedMargin {
    double rawRate = 0;
    double weakLaneRate = 0; ///< On top, all on one lane.
    double burstsPerSecond = 0;

    /// Adds what an RS(544,514) receiver of four lanes would count.
    void addTo(Readings& counters, double bits, double seconds, std::mt19937_64& random) const;
};

} // namespace lt
