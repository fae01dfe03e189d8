// The coordinator's account of what the two nodes can measure together.

#include "base/i18n.h"
#include "rack/coordinator.h"

#include <algorithm>

namespace lt {
namespace {

/// Simulated nodes share a kernel, and cloned virtual ones may share GUIDs, so it takes both.
bool sameNode(const protocol::Ports& a, const protocol::Ports& b)
{
    return a.bootId == b.bootId && !a.ports.empty() && !b.ports.empty() &&
           a.ports.front().summary.endpoint.guid == b.ports.front().summary.endpoint.guid;
}

} // namespace

std::optional<std::string> Coordinator::whyNoPeer() const
{
    const auto& peer = m_nodes[Side::Peer];
    if (peer.name.empty())
        return i18n("No peer node was named. Name another node on the same fabric as the peer.");
    if (!peer.present)
        return i18n("The peer is out of reach.") + " " + peer.absence.value_or(Problem()).text();
    if (sameNode(m_nodes[Side::Host].ports, peer.ports))
        return i18n("The peer, %1, is the node itself. Name another node on the same fabric.", peer.name);
    return std::nullopt;
}

bool Coordinator::betweenSwitches() const
{
    return hostPort() && hostPort()->summary.endpoint.isSwitch;
}

Result<PeerRoute> Coordinator::route() const
{
    if (betweenSwitches())
        return failure(i18n("Test traffic can't be steered over a link between switches. Symbol errors show "
                            "on an idle link too, and others with the fabric's own traffic."),
                       "");
    if (const auto why = whyNoPeer())
        return failure(*why, "");
    const auto* port = hostPort();
    if (!port)
        return failure(i18n("The node's port is not there."), "");
    const auto& peer = m_nodes[Side::Peer];
    const bool peerWitnesses = m_far && m_far->reader() && m_far->reader()->side == Side::Peer;
    const auto routes = routesToPeer(*port, peer.ports.ports,
                                     peerWitnesses ? std::optional(m_far->reader()->port) : std::nullopt);
    if (routes.empty())
        return failure(i18n("%1 has no %2 port with an address that this one can use.", peer.name,
                            fabricText(port->summary.fabric)),
                       i18n("Name a peer on the same fabric."));

    if (!routes.front().partition)
        return failure(noSharedPartitionProblem(m_nodes[Side::Host].name, peer.name));

    // Separate InfiniBand subnets can look alike, so each failure moves on to the next active port.
    const auto active = std::count_if(routes.begin(), routes.end(), [](const PeerRoute& each) {
        return each.partition && each.peerPort.summary.link.state == PortState::Active;
    });
    const bool sure = peerWitnesses || peerIsFarEnd() || port->summary.fabric == Fabric::Ethernet;
    return routes[sure || active == 0 ? 0 : m_traffic.failures() % active];
}

/// Where the host can ask what its cable leads to, that beats anybody's word.
bool Coordinator::peerIsFarEnd() const
{
    const auto* port = hostPort();
    return m_request && m_request->backToBack && port && !port->canQuery;
}

bool Coordinator::countsLoss(const PeerRoute& route) const
{
    const auto* port = hostPort();
    return port && port->countsPackets && route.peerPort.countsPackets;
}

Ability Coordinator::farAbility(const Ability& hosts) const
{
    const auto measure = Measure::FarCounters;
    if (peerIsFarEnd()) {
        const auto found = route();
        if (!found)
            return {measure, false, found.error().text()};
        if (!found->peerPort.counters.available)
            return {measure, false, m_nodes[Side::Peer].name + ": " + found->peerPort.counters.detail};
        return {measure, true,
                i18n("Read on %1, to which the cable is stated to run.",
                     endpointText(found->peerPort.summary.endpoint))};
    }
    if (betweenSwitches() && hosts.available)
        return {measure, true, i18n("Read from the switch, through the fabric.")};
    if (m_far && m_far->reader() && (!hostPort() || hostPort()->planes == 1))
        return {measure, true, i18n("Read by a path that doesn't use this cable.")};
    return hosts;
}

/// Nothing where the host reads the far end itself, or tries to.
std::optional<protocol::MarginAccess> Coordinator::farMargin() const
{
    if (!peerIsFarEnd())
        return m_far && m_far->reader() ? std::optional(m_far->margin()) : std::nullopt;
    const auto& abilities = m_peersDescription.abilities;
    const auto peers = std::ranges::find(abilities, Measure::NearMargin, &Ability::measure);
    if (!m_peerWatched || peers == abilities.end())
        return protocol::MarginAccess();
    return {{peers->available, m_nodes[Side::Peer].name + ": " + peers->detail,
             m_peersDescription.config[End::Near].fec}};
}

Ability Coordinator::witnessAbility() const
{
    const auto measure = Measure::Witness;
    const auto* port = hostPort();
    if (peerIsFarEnd())
        return {measure, false, i18n("There is no switch on this link.")};
    if (port && port->summary.fabric != Fabric::InfiniBand)
        return {measure, false, i18n("Only an InfiniBand switch can be read through another port.")};
    if (m_far && m_far->reader()) {
        const auto& [side, through] = *m_far->reader();
        const auto witness = endpointText({m_nodes[side].name, through.device, through.port});
        return {measure, true,
                betweenSwitches()
                    ? i18n("The far end is read through %1, also while the cable is out if another path "
                           "leads there.",
                           witness)
                    : i18n("The far end is read through %1, also while the cable is out.", witness)};
    }
    if (!m_far || !m_far->target())
        return {measure, false, i18n("The far end is not known, so nothing else can read it.")};
    if (const auto why = whyNoPeer())
        return {measure, false, i18n("The node has no other port that reaches the far end.") + " " + *why};
    const auto& peer = m_nodes[Side::Peer];
    const bool peerCanQuery = std::any_of(peer.ports.ports.begin(), peer.ports.ports.end(),
                                          [](const protocol::NodePort& each) { return each.canQuery; });
    return {measure, false,
            peerCanQuery
                ? i18n("%1 has no port that reaches the far end. Name a peer on the same subnet.", peer.name)
                : i18n("%1 can't read the switch. That takes an InfiniBand port and root.", peer.name)};
}

Ability Coordinator::trafficAbility() const
{
    const auto measure = Measure::Traffic;
    const auto* port = hostPort();
    const auto found = route();
    if (!found || !port)
        return {measure, false, found ? "" : found.error().text()};
    for (const auto* each : {port, &found->peerPort})
        if (!each->verbsProblem.empty())
            return {measure, false, each->summary.endpoint.node + ": " + each->verbsProblem};
    const auto peerText = endpointText(found->peerPort.summary.endpoint);
    if (m_traffic.failures() >= 3)
        return {measure, false,
                i18n("The test traffic with %1 keeps failing.", m_nodes[Side::Peer].name) + " " +
                    m_traffic.lastFailure()};
    // On a direct cable the peer's port comes up with the host's, or a little later.
    const bool steady = m_link.state == PortState::Active && m_outbox.now > m_linkChangedAt + Seconds(10);
    if (steady && found->peerPort.summary.link.state != PortState::Active)
        return {measure, false, i18n("%1 is not active. Name a peer whose link is up.", peerText)};
    const auto pingPong =
        countsLoss(*found)
            ? i18n("RDMA messages to %1 and back. Each is timed, and lost packets are counted.", peerText)
            : i18n("RDMA messages to %1 and back. Each is timed.", peerText);
    return {measure, true, pingPong + " " + m_traffic.loadText()};
}

Ability Coordinator::bandwidthAbility(const Ability& traffic) const
{
    const auto measure = Measure::Bandwidth;
    if (!traffic.available)
        return {measure, false, i18n("It takes RDMA test traffic.")};
    if (hostPort()->countsPackets)
        return {measure, false,
                i18n("Soft-RoCE runs on the node's CPU, so its speed says nothing of the link.")};
    return {measure, true,
            i18n("RDMA writes fill the link each way in turn, if you agree and both nodes are idle.")};
}

} // namespace lt
