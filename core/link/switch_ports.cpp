#include "link/switch_ports.h"

#include <algorithm>

namespace lt {
namespace {

/// Firmware gives every adapter its model's name, until rdma-ndd or the like sets another.
bool namesNoHost(const std::string& description)
{
    return description.empty() || description.starts_with("localhost") ||
           description.find("Mellanox Technologies") != std::string::npos;
}

} // namespace

bool isAggregationNode(std::string_view description)
{
    return description.find("Aggregation Node") != std::string_view::npos;
}

std::vector<SwitchPort> asOnThePanel(std::vector<SwitchPort> ports, const std::vector<std::string>& ownGuids)
{
    constexpr int fewestWithAggregation = 37;
    const std::vector<SwitchPort> told = ports;
    for (SwitchPort& port : ports) {
        // Panels have an even number of ports, and the aggregation node's may be down.
        const bool oddLast = &port == &ports.back() && port.number % 2 == 1;
        if (isAggregationNode(port.neighbour) ||
            (oddLast && port.number >= fewestWithAggregation && port.neighbour.empty()))
            port = {port.number};
        const auto hasSameName = [&](const SwitchPort& other) {
            return other.neighbour == port.neighbour && other.neighbourGuid != port.neighbourGuid;
        };
        if (port.leadsToHost && !port.neighbourGuid.empty() &&
            (namesNoHost(port.neighbour) || std::ranges::any_of(told, hasSameName)))
            port.neighbour =
                std::ranges::count(ownGuids, port.neighbourGuid) > 0 ? ownGuids.front() : port.neighbourGuid;
    }
    return ports;
}

bool isSplitPort(int portCount, int port, bool nextIsUp)
{
    // A switch that is ready for splitting has two numbers for each socket, and the odd one serves both uses.
    const int panelPorts = portCount / 2 * 2;
    return (panelPorts == 80 || panelPorts == 128) && (port % 2 == 0 || nextIsUp);
}

} // namespace lt
