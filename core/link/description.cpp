#include "link/description.h"

#include "base/i18n.h"

#include <algorithm>

namespace lt {

std::string_view measureText(Measure measure)
{
    constexpr EnumMap<Measure, const char*> texts{
        {i18nLater("Errors at the near end"), i18nLater("Errors at the far end"),
         i18nLater("A second path to the switch"), i18nLater("Test traffic and latency"),
         i18nLater("Signal margin at the near end"), i18nLater("Signal margin at the far end"),
         i18nLater("Full load and bandwidth")}};
    return translated(texts[measure]);
}

bool LinkDescription::can(Measure measure) const
{
    return std::any_of(abilities.begin(), abilities.end(), [measure](const Ability& ability) {
        return ability.measure == measure && ability.available;
    });
}

} // namespace lt
