#pragma once

#include "formats/formats.h"
#include "link/margin_grade.h"

namespace lt {

/// What the parts said of themselves at one moment, through the node's own tools.
struct Sighting {
    std::size_t stepsBefore = 0;
    std::size_t trialsBefore = 0;
    Setup setup;
    Identity adapter;
    /// Each end's module, light and error correction; at the far end also the switch's identity.
    PerEnd<formats::PortReport> ends;

    /// Empty where the part has none that can be read, as a fibre.
    Identity identityOf(Part part, bool optics) const;
    /// Whether a fibre can be pulled from the module at either end.
    bool showsOptics() const;
    PerEnd<MarginGrade> margin() const;
};

/// The two ends of one cable may differ in a last "-1" and "-2", which this leaves out.
std::string cableSerialStem(const std::string& serial);

/// From the output of link/part_query.h's tool run.
Sighting sightingIn(std::string_view output);

} // namespace lt
