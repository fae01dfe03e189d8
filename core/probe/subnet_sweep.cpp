#include "probe/subnet_sweep.h"
#include "link/switch_ports.h"

namespace lt::probe {
namespace {

/// With up to two nodes each, they fit the protocol's longest list.
constexpr std::size_t linksInAReply = 128;

bool slower(const LinkRate& a, const LinkRate& b)
{
    return a.gigabitsPerSecond() < b.gigabitsPerSecond();
}

std::optional<LinkRate> bestLinkOf(const SubnetWalk::Node& node)
{
    std::optional<LinkRate> best;
    for (const auto& [number, port] : node.ports)
        // The last port of an odd count may be the aggregation node's, which is always at the chip's best.
        if (node.info.isSwitch && number <= node.info.portCount / 2 * 2 && port.info && port.info->rate &&
            (!best || slower(*best, *port.info->rate)))
            best = port.info->rate;
    return best;
}

} // namespace

SubnetSweep::SubnetSweep(const protocol::SweepSubnet& request, LocalPorts& ports, Send send)
    : m_depth(request.margin ? SubnetWalk::Depth::Margin : SubnetWalk::Depth::Counters), m_ports(ports),
      m_send(std::move(send))
{
    m_ports.refresh();
}

bool SubnetSweep::advance()
{
    if (!m_walk && !beginNextSubnet()) {
        m_reply.finished = true;
        m_reply.problem = m_nodesTold > 0 ? "" : m_obstacle;
        m_reply.gaps = std::move(m_gaps);
        flush();
        return true;
    }
    const bool walked = m_walk->advance(Clock::now() + Milliseconds(20));
    tellSettled();
    m_reply.datagrams = m_earlierDatagrams + m_walk->datagrams();
    if (!walked) {
        if (Clock::now() > m_flushedAt + Milliseconds(200))
            flush();
        return false;
    }

    const Endpoint& from = m_ports.all()[m_nextPort - 1].endpoint();
    const bool alone = m_walk->nodes().size() < 2;
    if (alone) {
        m_obstacle = "Nothing answers beyond " + from.device +
                     ". The fabric may want a management key: set m_key in " + managementKeyFile +
                     " on the node.";
        m_gaps.push_back(m_obstacle);
    }
    // Only now is it sure that these lead nowhere.
    for (std::size_t node = 0; node < m_progress.size() && !alone; ++node)
        for (const auto& entry : m_walk->nodes()[node].ports)
            tellLink(node, entry.first);
    m_earlierDatagrams = m_reply.datagrams;
    m_walk.reset();
    m_progress.clear();
    return false;
}

bool SubnetSweep::beginNextSubnet()
{
    while (m_nextPort < m_ports.all().size()) {
        LocalPort& port = m_ports.all()[m_nextPort++];
        const Endpoint& endpoint = port.endpoint();
        if (port.sysfs().fabric != Fabric::InfiniBand ||
            m_adapterPortsSeen.contains({endpoint.guid, endpoint.port}))
            continue;
        if (!port.management()) {
            m_obstacle = port.management().error().text();
        } else if (const auto state = port.link().state;
                   state == PortState::Down || state == PortState::Unknown) {
            m_obstacle = "The node's own InfiniBand link is down.";
            m_reply.linkDown = m_nodesTold == 0;
        } else {
            m_reply.linkDown = false;
            m_walk.emplace(*port.management(), m_depth);
            if (const int planes = port.sysfs().planes; planes > 1)
                m_gaps.push_back("Only the first of the " + std::to_string(planes) + " planes behind " +
                                 endpoint.device + " was swept.");
            return true;
        }
    }
    return false;
}

void SubnetSweep::tellSettled()
{
    const auto& nodes = m_walk->nodes();
    while (m_progress.size() < nodes.size()) {
        const auto& node = nodes[m_progress.size()];
        m_reply.portsFound += static_cast<int>(node.ports.size());
        if (!node.info.isSwitch)
            m_adapterPortsSeen.emplace(node.info.guid, node.info.entryPort);
        m_progress.emplace_back();
    }
    for (const std::size_t node : m_walk->takeSettled()) {
        m_progress[node].settled = true;
        m_progress[node].bestLink = bestLinkOf(nodes[node]);
        for (const auto& [number, port] : nodes[node].ports)
            if (port.peer && m_progress[*port.peer].settled)
                *port.peer < node ? tellLink(*port.peer, port.peerPort) : tellLink(node, number);
    }
}

void SubnetSweep::tellLink(std::size_t node, int number)
{
    if (m_progress[node].portsTold.contains(number))
        return;
    const auto& port = m_walk->nodes()[node].ports.at(number);
    if (isAggregationNode(m_walk->nodes()[node].description) ||
        (port.peer && isAggregationNode(m_walk->nodes()[*port.peer].description)))
        return;
    protocol::SweptLink link{tellEnd(node, number)};
    const PortInfo* far = nullptr;
    if (port.peer) {
        link.b = tellEnd(*port.peer, port.peerPort);
        if (const auto& info = m_walk->nodes()[*port.peer].ports.at(port.peerPort).info)
            far = &*info;
    }
    if (const PortInfo* known = port.info ? &*port.info : far) {
        link.state = known->state;
        link.rate = known->rate;
    }
    if (port.info && far && link.rate)
        judgeRate(link, {{node, *port.peer}}, {{port.info->rates, far->rates}});
    m_reply.links.push_back(std::move(link));
    if (m_reply.links.size() == linksInAReply)
        flush();
}

protocol::SweptEnd SubnetSweep::tellEnd(std::size_t index, int number)
{
    const auto& node = m_walk->nodes()[index];
    Progress& progress = m_progress[index];
    if (!progress.told) {
        progress.told = m_nodesTold++;
        m_reply.nodes.push_back(
            {node.info.guid, node.description, node.info.isSwitch ? node.info.portCount : 0});
    }
    progress.portsTold.insert(number);
    ++m_reply.portsTold;
    const auto& port = node.ports.at(number);
    return {*progress.told,       number,
            !port.errors,         port.errors.value_or(Readings()),
            port.margin.totals(), node.counters.wideErrors};
}

/// Between two switches, the one with the slower links sets what is expected.
void SubnetSweep::judgeRate(protocol::SweptLink& link, const PerEnd<std::size_t>& nodes,
                            const PerEnd<PortRates>& rates)
{
    Surroundings around;
    for (const End end : valuesOf<End>()) {
        const auto& rate = m_progress[nodes[end]].bestLink;
        if (rate && (around.otherLinks.empty() || slower(*rate, around.otherLinks.front())))
            around.otherLinks = {*rate};
        const SubnetWalk::Node& node = m_walk->nodes()[nodes[end]];
        const int port = end == End::Near ? link.a.port : link.b->port;
        const auto next = node.ports.find(port + 1);
        around.split = around.split ||
                       isSplitPort(node.info.portCount, port,
                                   next != node.ports.end() && next->second.info && next->second.info->rate);
    }
    const RateExpectation expected = expectRate(rates, link.rate, around);
    if (expected.rate && !link.rate->atLeast(*expected.rate)) {
        link.expectedRate = expected.rate;
        link.rateLimited = !expected.limitedAt.empty();
    }
}

void SubnetSweep::flush()
{
    m_send(m_reply);
    m_flushedAt = Clock::now();
    m_reply.nodes.clear();
    m_reply.links.clear();
}

} // namespace lt::probe
