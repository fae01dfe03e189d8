#include "diagnosis/kit.h"

#include "base/i18n.h"

namespace lt {

Setup Kit::withFitted(Setup setup, Unit unit) const
{
    setup[unit.part] = unit.number;
    if (optics && modulesStayInCages && unit.part == Part::SwitchPort) {
        // The modules of the other cages are numbered after the loose spares.
        setup[Part::SwitchModule] = unit.original() ? 0 : spares[Part::SwitchModule] + unit.number;
    }
    return setup;
}

std::optional<std::string> faultIn(const Kit& kit)
{
    for (const int spares : kit.spares.values)
        if (spares < 0 || spares > mostSpares)
            return i18n("a number of spares must be between 0 and %1", mostSpares);
    if (kit.minutesAtHand.value_or(1) < 1)
        return i18n("the time at hand must be at least a minute");
    return std::nullopt;
}

} // namespace lt
