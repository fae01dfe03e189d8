#pragma once

#include "base/names.h"

#include <vector>

namespace lt {

/// What can be swapped on a link. With pluggable optics the cable is the fibre alone; on a link
/// with no switch, the switch port is the peer's adapter.
enum class Part { Cable, SwitchPort, Nic, HostModule, SwitchModule };
constexpr auto namesOf(Part)
{
    return names("cable", "switch_port", "nic", "host_module", "switch_module");
}

/// Only a link with pluggable optics has such a part.
constexpr bool isModule(Part part)
{
    return part == Part::HostModule || part == Part::SwitchModule;
}

/// One physical piece. Number 0 was there at the start; 1 and up are spares.
struct Unit {
    Part part = Part::Cable;
    int number = 0;

    bool original() const { return number == 0; }
    bool operator==(const Unit&) const = default;
};

/// The number of the unit fitted in each place.
using Setup = EnumMap<Part, int>;

/// The units of `after` that `before` doesn't have.
std::vector<Unit> unitsChanged(const Setup& before, const Setup& after);

/// The near end is the port of the node under test; the far end is what its cable leads to.
enum class End { Near, Far };
constexpr auto namesOf(End)
{
    return names("near", "far");
}

constexpr End otherEnd(End end)
{
    return end == End::Near ? End::Far : End::Near;
}

template <class T>
using PerEnd = EnumMap<End, T>;

/// Whether a fact was seen by the program or taken from a person's word.
enum class Basis { Observed, Stated };
constexpr auto namesOf(Basis)
{
    return names("observed", "stated");
}

} // namespace lt
