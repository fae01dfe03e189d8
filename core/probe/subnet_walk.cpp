#include "probe/subnet_walk.h"

#include "probe/admission.h"
#include <algorithm>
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
/// Silence is a refusal only where this many datagrams come back next.
constexpr int echoesOfASweptPath = 32;

} // namespace

SubnetWalk::SubnetWalk(const Management& management, Depth depth)
    : m_management(management), m_depth(depth), m_ownPartitions(management.limitingPartitions())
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
    // A switch keeps its LID on port 0, and says there how its other ports are to be read.
    visit.tasks.push_back({Ask::PortInfo, info.isSwitch ? 0 : info.entryPort});
    for (int port = info.isSwitch ? 1 : info.entryPort;
         port <= (info.isSwitch ? info.portCount : info.entryPort); ++port)
        node.ports[port];
    if (!m_ownPartitions.empty() && m_depth != Depth::Topology)
        visit.tasks.push_back({Ask::Partitions});
    // Adapters go first, so that each switch is finished, and can be told, before the next is begun.
    visit.ready = true;
    m_ready.insert(info.isSwitch ? m_ready.end() : m_ready.begin(), known->second);
    return known->second;
}

void SubnetWalk::sendMore()
{
    while (m_flights.size() < mostInFlight && !m_ready.empty()) {
        const std::size_t node = m_ready.front();
        Visit& visit = m_visits[node];
        const Task task = visit.tasks.front();
        auto get = pointless(node, task) ? std::nullopt : getFor(node, task);
        if (get && get->agent == Agent::Subnet && m_subnetQueriesInFlight == mostSubnetQueriesInFlight)
            return;
        m_ready.pop_front();
        visit.ready = false;
        visit.tasks.pop_front();
        if (get)
            send(node, task, std::move(*get));
        review(node);
    }
}

bool SubnetWalk::pointless(std::size_t node, const Task& task) const
{
    const Visit& visit = m_visits[node];
    if (task.kind == Ask::Echo)
        return visit.lossy;
    if (task.kind >= Ask::Errors)
        return visit.unansweredCounters >= givenUpAfter;
    if (task.kind == Ask::Neighbour &&
        (m_nodes[node].ports.at(task.port).peer || visit.hops.size() >= longestDirectedRoute))
        return true;
    return visit.unansweredInfos >= givenUpAfter;
}

std::optional<Get> SubnetWalk::getFor(std::size_t node, const Task& task) const
{
    const Visit& visit = m_visits[node];
    const auto directed = [&] {
        return Route{.hops =
                         task.attempt % 2 == 1 && !visit.otherHops.empty() ? visit.otherHops : visit.hops};
    };
    switch (task.kind) {
    case Ask::Neighbour: {
        Route beyond = directed();
        beyond.hops.push_back(task.port);
        return nodeInfoGet(std::move(beyond));
    }
    case Ask::Description:
        return descriptionGet(directed());
    case Ask::PortInfo:
        return portInfoGet(directed(), task.port);
    case Ask::Partitions:
        return partitionsGet(directed());
    case Ask::Errors:
        return errorsGet(visit.lid, task.port, m_nodes[node].counters.wideErrors);
    case Ask::Echo:
        return nodeInfoGet({.lid = visit.lid});
    case Ask::CounterOptions:
        return counterOptionsGet(visit.lid);
    case Ask::Margin:
        break;
    }
    auto get = m_nodes[node].ports.at(task.port).margin.next(
        {.port = task.port, .isSwitch = m_nodes[node].info.isSwitch, .lid = visit.lid});
    if (get && get->agent == Agent::Subnet)
        get->route = directed();
    return get;
}

void SubnetWalk::send(std::size_t node, const Task& task, Get get)
{
    if (const auto id = m_management.datagrams().send(get, Patience::longest)) {
        const bool subnetQuery = get.agent == Agent::Subnet;
        ++m_datagrams;
        ++m_visits[node].inFlight;
        m_subnetQueriesInFlight += subnetQuery ? 1 : 0;
        m_flights.emplace(*id, Flight{node, task, std::move(get.route.hops), Clock::now(), subnetQuery});
    }
}

void SubnetWalk::land(const Arrival& arrival)
{
    const auto landed = m_flights.extract(arrival.id);
    if (!landed)
        return;
    const Flight& flight = landed.mapped();
    const Ask asked = flight.task.kind;
    Visit& visit = m_visits[flight.node];
    --visit.inFlight;
    m_subnetQueriesInFlight -= flight.subnetQuery ? 1 : 0;
    const bool first =
        !visit.heard && (visit.stage == Stage::CounterOptions || visit.stage == Stage::FirstRegister);
    visit.heard = visit.heard || (first && arrival.heard);
    visit.lossy = visit.lossy || (!arrival.heard && !first && asked != Ask::Neighbour);
    const bool refused = arrival.heard ? asked > Ask::Errors && !arrival.busy : first && !visit.lossy;

    int& unanswered = asked >= Ask::Errors ? visit.unansweredCounters : visit.unansweredInfos;
    if (arrival.bytes) {
        unanswered = 0;
        takeAnswer(flight, *arrival.bytes);
    } else if (!refused && flight.task.attempt + 1 < attemptsAtAQuery) {
        visit.tasks.push_front({asked, flight.task.port, flight.task.attempt + 1});
    } else if (!refused && asked != Ask::Neighbour) {
        ++unanswered;
    }
    review(flight.node);
}

void SubnetWalk::takeAnswer(const Flight& flight, const AttributeBytes& answer)
{
    Node& node = m_nodes[flight.node];
    Visit& visit = m_visits[flight.node];
    switch (flight.task.kind) {
    case Ask::Neighbour:
        return takeNeighbour(flight, nodeInfoIn(answer));
    case Ask::Description:
        node.description = descriptionIn(answer);
        return;
    case Ask::PortInfo:
        return takePortInfo(flight.node, flight.task.port, portInfoIn(answer, visit.knowsXdr));
    case Ask::Partitions:
        visit.partitions = partitionsIn(answer);
        return;
    case Ask::Errors:
        node.ports.at(flight.task.port).errors = errorsIn(answer, node.counters.wideErrors);
        return;
    case Ask::Echo:
        return;
    case Ask::CounterOptions:
        node.counters = counterOptionsIn(answer);
        return;
    case Ask::Margin:
        Port& port = node.ports.at(flight.task.port);
        port.margin.take(answer, *port.info->rate);
        visit.tasks.push_front({Ask::Margin, flight.task.port});
    }
}

void SubnetWalk::takePortInfo(std::size_t index, int port, const PortInfo& info)
{
    Node& node = m_nodes[index];
    Visit& visit = m_visits[index];
    if (port > 0)
        node.ports.at(port).info = info;
    if (port > 0 && info.state != PortState::Down && (node.info.isSwitch || index == 0))
        visit.tasks.push_back({Ask::Neighbour, port});
    if (port == 0 || !node.info.isSwitch) {
        visit.lid = info.lid.value_or(0);
        visit.knowsFec = info.knowsFec;
        visit.knowsXdr = info.knowsXdr;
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

/// Moves on by one stage, which may have nothing to ask.
void SubnetWalk::beginNextStage(std::size_t index)
{
    const Node& node = m_nodes[index];
    Visit& visit = m_visits[index];
    const bool refused = !visit.heard && !visit.lossy;
    const Port& firstPort = node.ports.begin()->second;
    switch (std::exchange(visit.stage, Stage::Last)) {
    case Stage::OwnPort:
        for (int port = 1; node.info.isSwitch && port <= node.info.portCount; ++port)
            visit.tasks.push_back({Ask::PortInfo, port});
        visit.stage = Stage::Topology;
        return;
    case Stage::Topology:
        if (m_depth == Depth::Topology || visit.lid == 0 || hasRefused(node.info.guid, Agent::Performance) ||
            !choosePartition(m_management, node.info.guid, visit.lid, {{m_ownPartitions, visit.partitions}}))
            return;
        visit.tasks.push_back({Ask::CounterOptions});
        visit.stage = Stage::CounterOptions;
        return;
    case Stage::CounterOptions:
        // A link that is not active yet carries the echoes, but no query for counters.
        if (refused && !node.info.isSwitch && (!firstPort.info || firstPort.info->state != PortState::Active))
            return;
        visit.tasks.assign(refused ? echoesOfASweptPath : 0, {Ask::Echo});
        visit.stage = Stage::Echoes;
        return;
    case Stage::Echoes:
        if (refused)
            return noteRefusal(node.info.guid, Agent::Performance);
        // A port that is down is read too: it may be between two flaps.
        for (const auto& port : node.ports)
            visit.tasks.push_back({Ask::Errors, port.first});
        visit.stage = m_depth == Depth::Margin && visit.knowsFec ? Stage::Errors : Stage::Last;
        return;
    case Stage::Errors:
        askForMargins(index, MarginSteps::Way::Registers, 1);
        if (visit.tasks.empty() || visit.unansweredCounters >= givenUpAfter)
            return;
        if (hasRefused(node.info.guid, Agent::Vendor))
            visit.tasks.clear();
        visit.heard = false;
        visit.stage = Stage::FirstRegister;
        return;
    case Stage::FirstRegister:
        if (std::ranges::any_of(node.ports,
                                [](const auto& port) { return port.second.margin.totals().has_value(); }))
            return askForMargins(index, MarginSteps::Way::Registers);
        if (refused)
            noteRefusal(node.info.guid, Agent::Vendor);
        if (node.counters.fecCounters)
            askForMargins(index, MarginSteps::Way::Standard);
        return;
    case Stage::Last:
        return;
    }
}

void SubnetWalk::askForMargins(std::size_t node, MarginSteps::Way way, std::size_t most)
{
    auto& tasks = m_visits[node].tasks;
    for (auto& [number, port] : m_nodes[node].ports) {
        if (tasks.size() < most && !port.margin.totals() && port.info &&
            port.info->state == PortState::Active && port.info->rate &&
            port.info->rate->laneMbps >= leastLaneMbpsWithFec) {
            port.margin.begin(way);
            tasks.push_back({Ask::Margin, number});
        }
    }
}

/// Puts a node that has something to send at the head of the line.
void SubnetWalk::review(std::size_t node)
{
    Visit& visit = m_visits[node];
    while (visit.tasks.empty() && visit.inFlight == 0 && visit.stage != Stage::Last &&
           !m_nodes[node].ports.empty())
        beginNextStage(node);
    if (visit.tasks.empty() && visit.inFlight == 0) {
        m_settled.push_back(node);
    } else if (!visit.tasks.empty() && visit.inFlight < mostInFlightToOneNode && !visit.ready) {
        visit.ready = true;
        m_ready.push_front(node);
    }
}

} // namespace lt::probe
