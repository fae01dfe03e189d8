#pragma once

#include "link/parts.h"

#include <optional>
#include <string>
#include <vector>

namespace lt {

enum class StepKind { Reseat, Fit, Confirm, Enter, Leave };
constexpr auto namesOf(StepKind)
{
    return names("reseat", "fit", "confirm", "enter", "leave");
}

/// Why the technician can't do a step with the hands.
enum class Hindrance { NoSpare, NoReach, NotAllowed, Later };
constexpr auto namesOf(Hindrance)
{
    return names("no_spare", "no_reach", "not_allowed", "later");
}

/// One thing asked of the technician.
struct Step {
    int number = 0; ///< From 1, to say on the phone.
    StepKind kind = StepKind::Confirm;
    std::optional<Unit> unit; ///< For Fit, and for the Enter that names a free port.
    std::vector<Unit> also;   ///< Fitted along with it, which only a technician's own account has.
    std::optional<int> port;  ///< For a switch port, where the switch can be read.
    std::string neighbour;    ///< The node whose link is borrowed from, and goes down meanwhile.
    std::string id;           ///< For Confirm and Enter; stable, for scripts.
    std::string title;        ///< Two or three words: "Spare cable".
    std::string instruction;  ///< One sentence: "Move the cable from leaf1 port 2 to port 5."
    std::string reason;
    std::string command;      ///< One that goes with the step, to copy.
    std::string askedBy;      ///< The author of the request that led to it; empty for the wizard's own.
    int hours = 0;            ///< For Leave, like the next.
    double chanceOfFault = 0; ///< That the link, as it is left, still has one.

    /// Whether it is done with the hands, on the link.
    bool physical() const { return kind == StepKind::Reseat || kind == StepKind::Fit; }
    bool operator==(const Step&) const = default;
};

inline Step confirmStep(std::string_view id, std::string title, std::string instruction, std::string reason)
{
    return {.kind = StepKind::Confirm,
            .id = std::string(id),
            .title = std::move(title),
            .instruction = std::move(instruction),
            .reason = std::move(reason)};
}

} // namespace lt
