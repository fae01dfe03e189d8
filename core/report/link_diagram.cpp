#include "report/link_diagram.h"

#include "base/text.h"
#include "casefile/naming.h"

#include <algorithm>

namespace lt {
namespace {

std::string adapterLabel(const std::string& device, int port)
{
    return port > 0 ? std::string(trimmed(device + " port " + std::to_string(port))) : device;
}

std::string linkStateText(PortState state)
{
    return std::string(names("link state unknown", "link down", "link training", "link up")
                           .at(static_cast<std::size_t>(state)));
}

// While the link is down it has no far end, so the last one seen stands in.
std::optional<Endpoint> latestFarEnd(const CaseRecord& record)
{
    for (auto change = record.linkChanges.rbegin(); change != record.linkChanges.rend(); ++change)
        if (change->value.farEnd)
            return change->value.farEnd;
    if (record.current && record.current->link.farEnd)
        return record.current->link.farEnd;
    return record.originalFarEnd();
}

void placeFarEnd(LinkDiagram& diagram, const std::optional<Endpoint>& farEnd)
{
    if (!farEnd)
        return;
    diagram.farKind = farEnd->isSwitch ? FarKind::Switch : FarKind::Adapter;
    diagram.farNode = farEnd->node;
    if (farEnd->isSwitch)
        diagram.currentPort = farEnd->port;
    else
        diagram.farAdapter = adapterLabel(farEnd->device, farEnd->port);
}

void listPorts(LinkDiagram& diagram, const std::vector<SwitchPort>& switchPorts)
{
    std::map<int, bool> taken;
    for (const SwitchPort& port : switchPorts)
        taken[port.number] = !port.free;
    for (const auto& own : {diagram.currentPort, diagram.targetPort})
        if (own)
            taken[*own] = false;
    for (const auto& [number, isTaken] : taken)
        diagram.ports.push_back({number, isTaken});
}

void markStep(LinkDiagram& diagram, const Step& step)
{
    if (step.kind == StepKind::Reseat)
        for (const Part part : {Part::Cable, Part::HostModule, Part::SwitchModule})
            diagram.parts[part].toHandle = true;
    if (step.unit)
        diagram.parts[step.unit->part].toHandle = true;
    diagram.targetPort = step.port;
}

void captionSpares(LinkDiagram& diagram, const Setup& fitted)
{
    for (const Part part : valuesOf<Part>())
        if (fitted[part] > 0 && !(part == Part::SwitchPort && diagram.currentPort))
            diagram.parts[part].caption = "spare " + std::to_string(fitted[part]);
}

} // namespace

LinkDiagram diagramOf(const CaseRecord& record)
{
    const bool asFound = record.verdict && record.verdict->value.conclusion.kind == VerdictKind::Faulty;
    const auto& description = asFound ? record.original : record.current;
    const bool described = description && (asFound || record.linkChanges.empty());
    const LinkState link = described ? description->link : record.link();
    const Target& target = record.opening.target;

    LinkDiagram diagram;
    diagram.node = endText(record, End::Near);
    diagram.adapter = description ? adapterLabel(description->nearEnd.device, description->nearEnd.port)
                                  : adapterLabel(target.device, target.port);
    if (description && description->nearEnd.isSwitch)
        diagram.adapter =
            trimmed(endpointText(description->nearEnd).substr(description->nearEnd.node.size()));
    diagram.optics = record.opening.kit.optics;
    diagram.state = link.state;
    diagram.stateText = capitalised((asFound ? "as found: " : "") + linkStateText(link.state));
    if (link.rate && description)
        diagram.rate = rateText(*link.rate, description->fabric);
    for (const Part part : valuesOf<Part>()) {
        // The picture shows at which switch a part is.
        const std::string noun = partNoun(record, part);
        diagram.parts[part].label = capitalised(noun.substr(0, noun.find(" at ")));
    }
    placeFarEnd(diagram, asFound ? record.originalFarEnd() : latestFarEnd(record));

    if (asFound) {
        for (const Part part : record.verdict->value.conclusion.parts)
            diagram.parts[part].faulty = true;
    } else {
        captionSpares(diagram, record.fitted);
        if (const Step* step = record.pendingStep())
            markStep(diagram, *step);
    }
    // A switch that is only known by name is drawn with just the one port.
    if (diagram.farKind == FarKind::Unknown && !record.places.switchName.empty()) {
        diagram.farKind = FarKind::Adapter;
        diagram.farNode = record.places.switchName;
        diagram.farAdapter = portTextOfUnit(
            record, diagram.parts[Part::SwitchPort].faulty ? 0 : record.fitted[Part::SwitchPort]);
    }
    if (diagram.farKind == FarKind::Switch)
        listPorts(diagram, description ? description->switchPorts : std::vector<SwitchPort>{});
    for (DiagramPort& port : diagram.ports)
        if (const auto label = farPortLabel(record, port.number);
            label.printed != std::to_string(port.number))
            port.label = label.printed;
    return diagram;
}

} // namespace lt
