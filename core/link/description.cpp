#include "link/description.h"

#include <algorithm>

namespace lt {

std::string_view measureText(Measure measure)
{
    return names("Errors at the near end", "Errors at the far end", "A second path to the switch",
                 "Test traffic and latency")
        .at(static_cast<std::size_t>(measure));
}

bool LinkDescription::can(Measure measure) const
{
    return std::any_of(abilities.begin(), abilities.end(), [measure](const Ability& ability) {
        return ability.measure == measure && ability.available;
    });
}

} // namespace lt
