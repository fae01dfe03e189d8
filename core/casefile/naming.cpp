#include "casefile/naming.h"

#include <fmt/core.h>

namespace lt {

std::string partNoun(const CaseRecord& record, Part part)
{
    const auto farEnd = record.originalFarEnd();
    switch (part) {
    case Part::Cable:
        return record.opening.kit.optics ? "fibre" : "cable";
    case Part::SwitchPort:
        return farEnd && !farEnd->isSwitch ? "peer's adapter" : "switch port";
    case Part::Nic:
        return "adapter";
    case Part::HostModule:
        return "node-end module";
    case Part::SwitchModule:
        return "switch-end module";
    }
    return {};
}

std::string unitText(const CaseRecord& record, Unit unit)
{
    auto farEnd = record.originalFarEnd();
    if (unit.part == Part::SwitchPort && farEnd && record.portOfUnit.contains(unit.number)) {
        farEnd->port = record.portOfUnit.at(unit.number);
        return endpointText(*farEnd);
    }
    const std::string noun = partNoun(record, unit.part);
    return unit.original() ? "the original " + noun : fmt::format("spare {} {}", noun, unit.number);
}

std::string endText(const CaseRecord& record, End end)
{
    if (end == End::Near)
        return record.original ? record.original->nearEnd.node : record.opening.target.host;
    const auto farEnd = record.originalFarEnd();
    return farEnd ? farEnd->node : "far end";
}

} // namespace lt
