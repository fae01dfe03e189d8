#pragma once

#include "formats/formats.h"
#include "link/margin_grade.h"

namespace lt {

struct NodeFact {
    std::string name; ///< In English, for scripts: "Kernel version".
    std::string value;
};

/// What the parts said of themselves, through the node's own tools.
struct PartsRead {
    Identity adapter;
    /// Each end's module, light and error correction; at the far end also the switch's identity.
    PerEnd<formats::PortReport> ends;
    std::vector<NodeFact> node; ///< What the node said of itself and its tools.

    /// Empty where the part has none that can be read, as a fibre.
    Identity identityOf(Part part, bool optics) const;
    /// Whether a fibre can be pulled from the module at either end.
    bool showsOptics() const;
    PerEnd<MarginGrade> margin() const;
};

/// The parts as they were read at one point of a case.
struct PartInspection : PartsRead {
    std::size_t stepsBefore = 0;
    std::size_t trialsBefore = 0;
    Setup setup;
};

/// The two ends of one cable may differ in a last "-1" and "-2", which this leaves out.
std::string cableSerialStem(const std::string& serial);

} // namespace lt
