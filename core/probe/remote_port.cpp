#include "probe/remote_port.h"

#include "link/port_label.h"
#include "probe/subnet_walk.h"

#include "probe/admission.h"
#include <algorithm>

namespace lt::probe {
namespace {

using SubnetNodes = std::deque<SubnetWalk::Node>;

/// The shortest one that doesn't come in by the port itself.
std::optional<Route> routeAround(const SubnetNodes& nodes, std::size_t target, int avoided)
{
    std::vector<std::optional<Route>> routes(nodes.size());
    routes.front().emplace();
    for (std::deque<std::size_t> next{0}; !next.empty() && !routes[target]; next.pop_front()) {
        for (const auto& [number, port] : nodes[next.front()].ports) {
            if (!port.peer || routes[*port.peer] || !nodes[*port.peer].info.isSwitch ||
                (*port.peer == target && port.peerPort == avoided))
                continue;
            routes[*port.peer] = routes[next.front()];
            routes[*port.peer]->hops.push_back(number);
            next.push_back(*port.peer);
        }
    }
    // The far end is one hop further.
    return routes[target] && routes[target]->hops.size() + 1 < longestDirectedRoute ? routes[target]
                                                                                    : std::nullopt;
}

Endpoint switchEndOf(const SubnetWalk::Node& node, int port)
{
    Endpoint end{.node = node.description.empty() ? node.info.guid : node.description,
                 .device = node.info.guid,
                 .port = port,
                 .isSwitch = true,
                 .guid = node.info.guid};
    LinkDescription seen{.link = {.farEnd = end}};
    for (const auto& [number, each] : node.ports)
        seen.switchPorts.push_back({.number = number, .rate = each.info ? each.info->rate : std::nullopt});
    if (const PortLabel label = labelOf(seen, port); label.certain)
        end.label = label.printed;
    return end;
}

} // namespace

RemotePort::RemotePort(LocalPorts& ports, protocol::PortName via, Route route, Endpoint endpoint)
    : m_ports(&ports), m_via(std::move(via)), m_route(std::move(route)), m_endpoint(std::move(endpoint))
{
}

const Result<Management>& RemotePort::management() const
{
    static const Result<Management> gone =
        failure("The node's own InfiniBand port has gone.", "Connect again.");
    const LocalPort* via = m_ports->find(m_via);
    return via ? via->management() : gone;
}

LinkState RemotePort::link()
{
    // Another cable on the way may have been moved.
    const auto node = management() ? management()->nodeInfo(m_route) : std::nullopt;
    if (!node || node->guid != m_endpoint.guid)
        return {};
    const auto own = management()->portInfo(m_route, 0);
    if (!own)
        return {};
    m_endpoint.lid = own->lid;
    m_knowsXdr = own->knowsXdr;
    const auto info = management()->portInfo(m_route, m_endpoint.port, own->knowsXdr);
    return info ? LinkState{info->state, info->rate} : LinkState();
}

protocol::EndReadings RemotePort::counters(Clock::time_point marginBy)
{
    return {originOf(m_endpoint),
            management() ? m_query.read(*management(), m_endpoint, marginBy) : m_query.unread()};
}

Ability RemotePort::counterAbility() const
{
    if (hasRefused(m_endpoint.guid, Agent::Performance))
        return {Measure::NearCounters, false, refusedCountersText(m_endpoint.guid, m_endpoint.node)};
    return {Measure::NearCounters, true, "Read from " + m_endpoint.node + " through " + m_via.device + "."};
}

protocol::NodePort RemotePort::listing(bool brief)
{
    protocol::NodePort port{.counters = counterAbility(), .canQuery = true};
    auto& summary = port.summary;
    summary.endpoint = m_endpoint;
    if (!brief && management()) {
        summary.link = link();
        summary.totals[End::Near] = counters(Clock::time_point::max()).readings;
        addFarEnd(summary, *management(), route());
    }
    summary.endpoint = m_endpoint;
    return port;
}

std::vector<RemotePort> findSwitchPorts(LocalPorts& ports, const std::string& name)
{
    // With the node's own, they must fit the protocol's longest list.
    constexpr std::size_t mostListed = 192;
    std::vector<RemotePort> found;
    for (LocalPort& local : ports.all()) {
        if (!found.empty() || !local.management() || local.link().state != PortState::Active)
            continue;
        SubnetWalk walk(*local.management(), SubnetWalk::Depth::Topology);
        walk.advance(Clock::now() + Seconds(50));
        const SubnetNodes& nodes = walk.nodes();
        const auto named = [&](const SubnetWalk::Node& node) {
            return node.info.isSwitch && (node.info.guid == name || node.description == name);
        };
        // Switches that were never given a name all have their model's.
        if (std::count_if(nodes.begin(), nodes.end(), named) != 1)
            continue;
        const std::size_t target = std::find_if(nodes.begin(), nodes.end(), named) - nodes.begin();
        for (const auto& [number, port] : nodes[target].ports) {
            if (found.size() == mostListed || (port.peer && !nodes[*port.peer].info.isSwitch))
                continue;
            if (auto route = routeAround(nodes, target, number))
                found.emplace_back(ports, local.name(), *route, switchEndOf(nodes[target], number));
            else if (auto other = port.peer ? routeAround(nodes, *port.peer, port.peerPort) : std::nullopt)
                found.emplace_back(ports, local.name(), *other,
                                   switchEndOf(nodes[*port.peer], port.peerPort));
        }
    }
    return found;
}

} // namespace lt::probe
