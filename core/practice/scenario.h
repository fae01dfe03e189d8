#pragma once

#include "base/result.h"
#include "diagnosis/kit.h"
#include "link/port.h"

#include "diagnosis/drops.h"
#include <span>

namespace lt {

/// A fault hidden in the practice rack.
struct PlantedFault {
    /// The last three drop the link every few hours, and show in the margin or not at all.
    enum class Symptom { Errors, Down, Flaps, Narrow, Slow, DimLight, RawRate, Tail, Nothing };

    std::optional<Unit> unit; ///< Nothing: a dirty contact.
    Symptom symptom = Symptom::Errors;
    std::optional<End> at; ///< Where the errors are counted; nothing: at both ends.
    double burstsPerSecond = 3;
    double secondsOn = 0; ///< On average; 0 for a steady fault.
    double secondsOff = 0;
    int handlingsToCure = 1; ///< For a contact.
};

/// Trouble that is not this link's hardware.
enum class Background {
    None,
    Congestion,
    Partition,
    Mtu,
    Fec,
    Upstream,
    Pcie,
    Software,
    HostStalls,
    CorrectedErrors
};

struct Scenario {
    std::string name;
    std::string story; ///< The ticket, which gives nothing away.
    std::string truth; ///< What is really wrong, to reveal at the end.
    std::vector<PlantedFault> faults;
    Background background = Background::None;
    Kit kit{.spares = {{2, 2, 1}}};
    Fabric fabric = Fabric::InfiniBand;
    bool busy = false; ///< The node runs a job, and mounts a file system over the fabric.
    bool readsMargin = false;
    std::optional<DropCount> reportedDrops;
};

inline constexpr std::string_view defaultScenario = "bad-cable";

/// Every name that findScenario takes.
std::vector<std::string> scenarioNames();

/// The seed decides what "mystery" hides.
Result<Scenario> findScenario(std::string_view name, std::uint64_t seed);

} // namespace lt
