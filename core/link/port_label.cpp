#include "link/port_label.h"

#include "base/i18n.h"

#include <algorithm>

namespace lt {
namespace {

bool isNdrSwitch(const LinkDescription& link)
{
    const auto ndr = [](const std::optional<LinkRate>& rate) { return rate && rate->laneMbps >= 100'000; };
    const std::string name =
        link.link.farEnd ? link.link.farEnd->node + link.link.farEnd->identity.partNumber : "";
    return name.find("QM97") != std::string::npos || name.find("Quantum-2") != std::string::npos ||
           ndr(link.link.rate) ||
           std::any_of(link.switchPorts.begin(), link.switchPorts.end(),
                       [&](const SwitchPort& port) { return ndr(port.rate); });
}

/// A director's chips are numbered unlike its panels. Their makers' names for them are the only sign.
bool isDirectorChip(const Endpoint& chip)
{
    const auto named = [&](std::string_view part) { return chip.node.find(part) != std::string::npos; };
    // "MF0;core1:CS8500/L01/U2", where a switch of one chip is "MF0;leaf1:MQM8700/U1".
    const bool inSlot =
        chip.node.starts_with("MF") && std::count(chip.node.begin(), chip.node.end(), '/') > 1;
    const bool voltaire = chip.guid.starts_with("0x0008f1") && !named("9024") && !named("4036");
    return inSlot || voltaire || named("sLB") || named("sFB") || named(" Chip ") || named("QLogic 12800");
}

/// Pairs of logical ports share one number: 1/1, 1/2, 2/1 and so on.
std::string pairLabel(int port)
{
    return std::to_string((port + 1) / 2) + "/" + std::to_string(2 - port % 2);
}

} // namespace

PortLabel labelOf(const LinkDescription& link, int logicalPort)
{
    const std::string logical = std::to_string(logicalPort);
    if (link.fabric != Fabric::InfiniBand || (link.link.farEnd && !link.link.farEnd->isSwitch))
        return {logical};
    const int listed = static_cast<int>(link.switchPorts.size());
    const int count = listed == 0 ? 0 : std::max(listed, link.switchPorts.back().number);
    if (logicalPort > count || count == 0 || (link.link.farEnd && isDirectorChip(*link.link.farEnd)))
        return {logical, false};
    // The last port of an odd count is inside the switch: its aggregation node.
    const int ports = count / 2 * 2;
    const bool ndr = isNdrSwitch(link);
    // The second of a split pair exists whether or not the port is split; the first is the port itself.
    const auto split = [&](const std::string& whole) { return logicalPort % 2 == 0 ? whole + "/2" : whole; };
    const int unsplit = (logicalPort + 1) / 2;
    if (ports == 64)
        return {pairLabel(logicalPort), ndr};
    if (ports == 128)
        return {split(pairLabel(unsplit)), ndr};
    if (ports == 80)
        return {split(std::to_string(unsplit)), !ndr};
    return {logical, ports <= 40 && !ndr};
}

std::string portText(const PortLabel& label, int logicalPort)
{
    if (label.printed == std::to_string(logicalPort))
        return label.certain ? i18n("port %1", logicalPort)
                             : i18n("port %1 (logical; its label may differ)", logicalPort);
    return label.certain ? i18n("port %1 (logical %2)", label.printed, logicalPort)
                         : i18n("port %1 (logical %2; the label is a guess)", label.printed, logicalPort);
}

} // namespace lt
