#pragma once

#include "probe/basics.h"

namespace lt::probe {

/// Where and how one probe's loop runs.
struct Placement {
    std::optional<int> cpu;
    /// With the other probe. The loop then sleeps between messages, since polling would starve that one.
    bool sharesCpu = false;
};

/// The CPU that the scheduler has picked for the calling thread, and another that it may use.
protocol::CpuChoice cpuChoice(std::string bootId);

/// Both probes work this out alike, and so take different CPUs of one machine where they can.
Placement placementOf(const protocol::CpuChoice& own, const protocol::CpuChoice& other, bool leads);

/// Pins the calling thread and makes its timers exact, as far as it may.
void settleOn(const Placement& placement);

} // namespace lt::probe
