#pragma once

#include "link/parts.h"

#include <optional>
#include <string>
#include <vector>

namespace lt {

enum class VerdictKind { Faulty, Cleared, NoFault, NotHardware, Inconclusive };
constexpr auto namesOf(VerdictKind)
{
    return names("faulty", "cleared", "no_fault", "not_hardware", "inconclusive");
}

enum class Cause { Congestion, Configuration, Upstream, Host, Software };
constexpr auto namesOf(Cause)
{
    return names("congestion", "configuration", "upstream", "host", "software");
}

/// The chance that each thing is at fault. Two can be at once, so the sum may pass 1.
struct Suspicion {
    EnumMap<Part, double> parts; ///< The original units.
    double contact = 0;
    double nothing = 0;

    bool operator==(const Suspicion&) const = default;
};

/// What the reasoning concludes, without words.
struct Conclusion {
    VerdictKind kind = VerdictKind::Inconclusive;
    std::vector<Part> parts;         ///< The original parts to return; empty unless Faulty.
    std::vector<Part> byElimination; ///< Those of `parts` that were never swapped.
    std::vector<Unit> badSpares;
    std::optional<Cause> cause; ///< Only with NotHardware.
    double confidence = 0;      ///< For Inconclusive: in the likeliest explanation.
    Suspicion suspicion;
    std::vector<int> trials; ///< The numbers of the trials behind it, from 1.

    bool callsLinkWell() const { return kind == VerdictKind::NoFault || kind == VerdictKind::Cleared; }
    bool operator==(const Conclusion&) const = default;
};

/// A conclusion in the words it was issued with.
struct Verdict {
    Conclusion conclusion;
    std::string headline;             ///< One sentence: "The cable is faulty."
    std::vector<std::string> reasons; ///< The evidence and its limits, a sentence or two each.
    std::vector<std::string> actions; ///< What to do now, or what would settle an open question.

    bool operator==(const Verdict&) const = default;
};

} // namespace lt
