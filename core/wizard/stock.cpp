#include "wizard/stock.h"

#include "base/host_name.h"
#include "casefile/naming.h"
#include "safety/other_links.h"

#include <algorithm>

namespace lt {
namespace {

std::vector<SwitchPort> otherPortsNearestFirst(const CaseRecord& record, int home)
{
    // A link that was down at the start shows its switch only later.
    auto ports =
        record.original->switchPorts.empty() ? record.current->switchPorts : record.original->switchPorts;
    std::erase_if(ports, [home](const SwitchPort& port) { return port.number == home; });
    std::stable_sort(ports.begin(), ports.end(), [home](const SwitchPort& a, const SwitchPort& b) {
        return std::abs(a.number - home) < std::abs(b.number - home);
    });
    return ports;
}

std::optional<SwitchPort> healthyNeighbour(const CaseRecord& record, const std::vector<SwitchPort>& ports)
{
    const auto needed = fullRate(*record.original);
    std::optional<SwitchPort> peer;
    for (const SwitchPort& port : ports) {
        if (!port.leadsToHost || !port.rate || (needed && !port.rate->atLeast(*needed)))
            continue;
        const std::string node = nodeIn(port.neighbour);
        if (node == withoutUser(record.opening.target.peer))
            peer = port; // the last choice: it carries the test traffic
        else if (node != record.original->nearEnd.node)
            return port;
    }
    return peer;
}

} // namespace

Stock stockOf(const CaseRecord& record)
{
    Stock stock{.spares = record.opening.kit.spares};
    // The case knows a link between switches by its near port, so that one stays.
    if (betweenSwitches(record))
        stock.spares[Part::Nic] = 0;
    const auto farEnd = record.originalFarEnd();
    if (farEnd && !farEnd->isSwitch)
        stock.spares[Part::SwitchPort] = 0;
    if (!farEnd || !farEnd->isSwitch)
        return stock;

    const auto ports = otherPortsNearestFirst(record, farEnd->port);
    if (ports.empty())
        return stock;
    for (const SwitchPort& port : ports)
        if (port.free)
            stock.freePorts.push_back(port.number);
    std::stable_partition(stock.freePorts.begin(), stock.freePorts.end(), [&](int port) {
        return std::none_of(record.flagged.begin(), record.flagged.end(),
                            [port](const event::Flagged& each) { return each.port == port; });
    });
    stock.spares[Part::SwitchPort] =
        std::min(stock.spares[Part::SwitchPort], static_cast<int>(stock.freePorts.size()));

    stock.neighbour = betweenSwitches(record) ? std::nullopt : healthyNeighbour(record, ports);
    for (const Part part : {Part::Cable, Part::SwitchPort}) {
        if (stock.neighbour && stock.spares[part] == 0) {
            stock.spares[part] = 1;
            stock.borrowed[part] = true;
        }
    }
    return stock;
}

std::optional<int> portFor(const CaseRecord& record, int unit)
{
    if (const auto known = record.portOfUnit.find(unit); known != record.portOfUnit.end())
        return known->second;
    const Stock stock = stockOf(record);
    if (stock.isBorrowed({Part::SwitchPort, unit}))
        return stock.neighbour->number;
    for (const int port : stock.freePorts)
        if (std::none_of(record.portOfUnit.begin(), record.portOfUnit.end(),
                         [port](const auto& used) { return used.second == port; }))
            return port;
    return std::nullopt;
}

} // namespace lt
