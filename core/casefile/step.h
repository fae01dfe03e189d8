#pragma once

#include "link/parts.h"

#include <optional>
#include <string>

namespace lt {

enum class StepKind { Reseat, Fit, Confirm, Enter };
constexpr auto namesOf(StepKind)
{
    return names("reseat", "fit", "confirm", "enter");
}

/// One thing asked of the technician.
struct Step {
    int number = 0; ///< From 1, to say on the phone.
    StepKind kind = StepKind::Confirm;
    std::optional<Unit> unit; ///< For Fit, and for the Enter that names a free port.
    std::optional<int> port;  ///< For a switch port, where the switch can be read.
    std::string neighbour;    ///< The node whose link is borrowed from, and goes down meanwhile.
    std::string id;           ///< For Confirm and Enter; stable, for scripts.
    std::string title;        ///< Two or three words: "Spare cable".
    std::string instruction;  ///< One sentence: "Move the cable from leaf1 port 2 to port 5."
    std::string reason;
    std::string askedBy; ///< The author of the request that led to it; empty for the wizard's own.

    /// Whether it is done with the hands, on the link.
    bool physical() const { return kind == StepKind::Reseat || kind == StepKind::Fit; }
    bool operator==(const Step&) const = default;
};

} // namespace lt
