#include "casefile/naming.h"

#include <fmt/core.h>

namespace lt {

bool betweenSwitches(const CaseRecord& record)
{
    return record.original && record.original->nearEnd.isSwitch;
}

std::string partNoun(const CaseRecord& record, Part part)
{
    if (betweenSwitches(record) && part != Part::Cable)
        return fmt::format(
            "{} at {}", part == Part::Nic || part == Part::SwitchPort ? "switch port" : "module",
            endText(record, part == Part::Nic || part == Part::HostModule ? End::Near : End::Far));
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

std::string returnedForPort(const CaseRecord& record)
{
    return record.original && record.original->fabric == Fabric::Myrinet ? "line card"
                                                                         : "switch or line card";
}

PortLabel farPortLabel(const CaseRecord& record, int logicalPort)
{
    for (const auto& change : record.linkChanges)
        if (const auto& farEnd = change.value.farEnd;
            farEnd && farEnd->port == logicalPort && !farEnd->label.empty())
            return {farEnd->label};
    return record.original ? labelOf(*record.original, logicalPort) : PortLabel{std::to_string(logicalPort)};
}

std::string farPortText(const CaseRecord& record, int logicalPort)
{
    const PortLabel label = farPortLabel(record, logicalPort);
    // Only InfiniBand's tools use the logical number.
    return record.original && record.original->fabric != Fabric::InfiniBand ? "port " + label.printed
                                                                            : portText(label, logicalPort);
}

std::string portLabelOfUnit(const CaseRecord& record, int unit)
{
    if (const auto known = record.portOfUnit.find(unit); known != record.portOfUnit.end())
        return farPortLabel(record, known->second).printed;
    for (const StepRecord& each : record.steps)
        if (each.step.kind == StepKind::Enter && each.step.unit == Unit{Part::SwitchPort, unit} &&
            each.done())
            return each.answer->value.text;
    return unit == 0 ? record.places.portLabel : "";
}

std::string portTextOfUnit(const CaseRecord& record, int unit)
{
    if (const auto known = record.portOfUnit.find(unit); known != record.portOfUnit.end())
        return farPortText(record, known->second);
    const std::string label = portLabelOfUnit(record, unit);
    return label.empty() || label.starts_with("port") || label.starts_with("Port") ? label : "port " + label;
}

Identity identityOf(const CaseRecord& record, Unit unit)
{
    std::vector<Identity> sources;
    for (const Sighting& sighting : record.sightings)
        if (unit.part == Part::SwitchPort || sighting.setup[unit.part] == unit.number)
            sources.push_back(sighting.identityOf(unit.part, record.opening.kit.optics));
    // The first reading stands; a later one may be of a part that was taken for this one.
    sources.resize(std::min<std::size_t>(sources.size(), 1));
    if (unit == Unit{Part::Nic} && record.original)
        sources.push_back(record.original->nearEnd.identity);
    if (const auto farEnd = record.originalFarEnd(); farEnd && unit.part == Part::SwitchPort)
        sources.push_back(farEnd->identity);

    Identity known;
    for (const Identity& source : sources)
        for (const auto field : {&Identity::vendor, &Identity::partNumber, &Identity::serial,
                                 &Identity::revision, &Identity::firmware})
            if ((known.*field).empty())
                known.*field = source.*field;
    return known;
}

std::string unitText(const CaseRecord& record, Unit unit)
{
    if (unit.part == Part::Nic && betweenSwitches(record))
        return endpointText(record.original->nearEnd);
    if (const std::string port = unit.part == Part::SwitchPort ? portTextOfUnit(record, unit.number) : "";
        !port.empty()) {
        const auto farEnd = record.originalFarEnd();
        return farEnd && !farEnd->isSwitch
                   ? endpointText(*farEnd)
                   : (farEnd || !record.places.switchName.empty() ? endText(record, End::Far) : "switch") +
                         " " + port;
    }
    const std::string noun = partNoun(record, unit.part);
    return unit.original() ? "the original " + noun : fmt::format("spare {} {}", noun, unit.number);
}

std::string endText(const CaseRecord& record, End end)
{
    if (end == End::Near)
        return record.original ? record.original->nearEnd.node : record.opening.target.host;
    const auto farEnd = record.originalFarEnd();
    if (farEnd)
        return farEnd->node;
    return record.places.switchName.empty() ? "far end" : record.places.switchName;
}

std::string placeText(const Place& place)
{
    const bool saysRack = place.rack.starts_with("rack") || place.rack.starts_with("Rack");
    const bool bareNumber = place.unit.find_first_not_of("0123456789.-") == std::string::npos;
    std::string text = place.rack.empty() || saysRack ? place.rack : "rack " + place.rack;
    if (!place.unit.empty())
        text += fmt::format("{}{}{}", text.empty() ? "" : ", ", bareNumber ? "U" : "", place.unit);
    return text;
}

std::string messageText(const CaseRecord& record, const Message& message)
{
    if (!message.request)
        return fmt::format("Note from {}: {}", message.author.empty() ? "the technician" : message.author,
                           message.text);
    const auto& unit = message.request->unit;
    std::string words = message.request->kind == StepKind::Reseat ? "Reseat both ends." : "";
    if (unit)
        words = (unit->part == Part::SwitchPort ? "Move to " : "Fit ") + unitText(record, *unit) + ".";
    return fmt::format("{} asks for a step: {}{}{}", message.author, words,
                       words.empty() || message.text.empty() ? "" : " ", message.text);
}

} // namespace lt
