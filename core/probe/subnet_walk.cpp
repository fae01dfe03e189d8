#include "probe/subnet_walk.h"

#include <utility>

namespace lt::probe {
namespace {

constexpr int attemptsAtAQuery = 4;
/// After this many queries in a row that no attempt got through, a node is left alone.
constexpr int givenUpAfter = 3;
/// As many as a subnet has LIDs.
constexpr std::size_t mostSubnetNodes = 0xBFFF;
/// The kernel reports a time-out long before this.
constexpr Seconds longestFlight(3);

} // namespace

SubnetWalk::SubnetWalk(const Management& management, Depth depth) : m_management(management), m_depth(depth)
{
    ++m_datagrams;
    if (const auto local = management.nodeInfo({}))
        discover(*local, {});
}

bool SubnetWalk::advance(Clock::time_point until)
{
    for (sendMore(); !m_flights.empty() && Clock::now() < until; sendMore()) {
        if (const auto arrival = m_management.datagrams().receive(Milliseconds(10)))
            land(*arrival);
        else if (const auto& [id, oldest] = *m_flights.begin(); Clock::now() > oldest.sentAt + longestFlight)
            land({id});
    }
    return m_flights.empty();
}

std::vector<std::size_t> SubnetWalk::takeSettled()
{
    return std::exchange(m_settled, {});
}

std::size_t SubnetWalk::discover(const NodeInfo& info, const std::vector<int>& hops)
{
    // An adapter passes nothing on, so each of its ports has a route and a LID of its own.
    const auto key = info.isSwitch ? info.guid : info.guid + '/' + std::to_string(info.entryPort);
    const auto [known, fresh] = m_known.emplace(key, m_nodes.size());
    if (!fresh) {
        if (auto& other = m_visits[known->second].otherHops; other.empty())
            other = hops;
        return known->second;
    }

    Node& node = m_nodes.emplace_back(Node{info});
    Visit& visit = m_visits.emplace_back(Visit{hops});
    visit.tasks.push_back({Ask::Description});
    // A switch keeps its LID on port 0.
    for (int port = info.isSwitch ? 0 : info.entryPort;
         port <= (info.isSwitch ? info.portCount : info.entryPort); ++port) {
        visit.tasks.push_back({Ask::PortInfo, port});
        if (port > 0)
            node.ports[port];
    }
    // Adapters go first, so that each switch is finished, and can be told, before the next is begun.
    visit.ready = true;
    m_ready.insert(info.isSwitch ? m_ready.end() : m_ready.begin(), known->second);
    return known->second;
}

void SubnetWalk::sendMore()
{
    while (m_flights.size() < mostInFlight && !m_ready.empty()) {
        const std::size_t node = m_ready.front();
        m_ready.pop_front();
        Visit& visit = m_visits[node];
        visit.ready = false;
        const Task task = visit.tasks.front();
        visit.tasks.pop_front();
        if (!pointless(node, task))
            send(node, task);
        review(node);
    }
}

bool SubnetWalk::pointless(std::size_t node, const Task& task) const
{
    const Visit& visit = m_visits[node];
    if (task.kind == Ask::Errors)
        return visit.unansweredCounters >= givenUpAfter;
    if (task.kind == Ask::Neighbour &&
        (m_nodes[node].ports.at(task.port).peer || visit.hops.size() >= longestDirectedRoute))
        return true;
    return visit.unansweredInfos >= givenUpAfter;
}

void SubnetWalk::send(std::size_t node, const Task& task)
{
    Visit& visit = m_visits[node];
    Route route{.hops = task.attempt % 2 == 1 && !visit.otherHops.empty() ? visit.otherHops : visit.hops};
    if (task.kind == Ask::Neighbour)
        route.hops.push_back(task.port);
    const Get get = task.kind == Ask::Errors      ? errorsGet(visit.lid, task.port)
                    : task.kind == Ask::Neighbour ? nodeInfoGet(route)
                    : task.kind == Ask::PortInfo  ? portInfoGet(route, task.port)
                                                  : descriptionGet(route);
    if (const auto id = m_management.datagrams().send(get)) {
        ++m_datagrams;
        ++visit.inFlight;
        m_flights.emplace(*id, Flight{node, task, std::move(route.hops), Clock::now()});
    }
}

void SubnetWalk::land(const DatagramPort::Arrival& arrival)
{
    const auto landed = m_flights.extract(arrival.id);
    if (!landed)
        return;
    const Flight& flight = landed.mapped();
    Visit& visit = m_visits[flight.node];
    --visit.inFlight;
    int& unanswered = flight.task.kind == Ask::Errors ? visit.unansweredCounters : visit.unansweredInfos;
    if (arrival.bytes) {
        unanswered = 0;
        takeAnswer(flight, *arrival.bytes);
    } else if (flight.task.attempt + 1 < attemptsAtAQuery) {
        visit.tasks.push_front({flight.task.kind, flight.task.port, flight.task.attempt + 1});
    } else if (flight.task.kind != Ask::Neighbour) {
        ++unanswered;
    }
    review(flight.node);
}

void SubnetWalk::takeAnswer(const Flight& flight, const AttributeBytes& answer)
{
    Node& node = m_nodes[flight.node];
    const Ask asked = flight.task.kind;
    if (asked == Ask::Neighbour)
        takeNeighbour(flight, nodeInfoIn(answer));
    else if (asked == Ask::PortInfo)
        takePortInfo(flight.node, flight.task.port, portInfoIn(answer));
    else if (asked == Ask::Errors)
        node.ports.at(flight.task.port).errors = errorsIn(answer);
    else
        node.description = descriptionIn(answer);
}

void SubnetWalk::takePortInfo(std::size_t index, int port, const PortInfo& info)
{
    Node& node = m_nodes[index];
    Visit& visit = m_visits[index];
    if (port > 0)
        node.ports.at(port).info = info;
    if (port > 0 && info.state != PortState::Down && (node.info.isSwitch || index == 0))
        visit.tasks.push_back({Ask::Neighbour, port});
    // A port that is down is read too: it may be between two flaps.
    if (m_depth == Depth::Counters && info.lid && (port == 0 || !node.info.isSwitch)) {
        visit.lid = *info.lid;
        for (const auto& entry : node.ports)
            visit.tasks.push_back({Ask::Errors, entry.first});
    }
}

void SubnetWalk::takeNeighbour(const Flight& flight, const NodeInfo& info)
{
    if (info.entryPort < 1 || info.entryPort > info.portCount || m_nodes.size() >= mostSubnetNodes)
        return;
    const std::size_t peer = discover(info, flight.hops);
    Port& here = m_nodes[flight.node].ports.at(flight.task.port);
    const auto there = m_nodes[peer].ports.find(info.entryPort);
    // Two nodes with one GUID, or a cable that moved meanwhile, can claim a port twice.
    if (here.peer || there == m_nodes[peer].ports.end() || there->second.peer)
        return;
    here.peer = peer;
    here.peerPort = info.entryPort;
    there->second.peer = flight.node;
    there->second.peerPort = flight.task.port;
}

/// Puts a node that has something to send at the head of the line.
void SubnetWalk::review(std::size_t node)
{
    Visit& visit = m_visits[node];
    if (visit.tasks.empty() && visit.inFlight == 0) {
        m_settled.push_back(node);
    } else if (!visit.tasks.empty() && visit.inFlight < mostInFlightToOneNode && !visit.ready) {
        visit.ready = true;
        m_ready.push_front(node);
    }
}

} // namespace lt::probe
