#include "link/parts.h"

namespace lt {

std::vector<Unit> unitsChanged(const Setup& before, const Setup& after)
{
    std::vector<Unit> units;
    for (const Part part : valuesOf<Part>())
        if (before[part] != after[part])
            units.push_back({part, after[part]});
    return units;
}

} // namespace lt
