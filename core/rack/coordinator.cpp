#include "rack/coordinator.h"

#include "base/host_name.h"
#include "base/i18n.h"
#include "base/overloaded.h"

#include <algorithm>
#include <utility>

namespace lt {
namespace {

const protocol::NodePort* portNamed(const protocol::Ports& list, const protocol::PortName& name)
{
    const auto found = std::find_if(list.ports.begin(), list.ports.end(),
                                    [&](const protocol::NodePort& port) { return port.name() == name; });
    return found == list.ports.end() ? nullptr : &*found;
}

} // namespace

Problem noSuchPortProblem(const std::string& host, const WatchRequest& request)
{
    return {i18n("%1 has no port %2:%3.", host, request.device, request.port),
            i18n("Choose one of the ports found."), true};
}

Coordinator::Coordinator(Outbox& outbox, PerSide<std::string> names) : m_outbox(outbox), m_traffic(outbox)
{
    for (const Side side : valuesOf<Side>())
        m_nodes[side].name = withoutUser(names[side]);
}

void Coordinator::watch(WatchRequest request)
{
    if (m_failed)
        return;
    auto& thresholds = request.latencyThresholds;
    thresholds.resize(std::min(thresholds.size(), mostThresholds));
    m_request = std::move(request);
    if (!hostPort())
        fail(noSuchPortProblem(m_nodes[Side::Host].name, *m_request));
    else
        startWatching();
}

void Coordinator::setTraffic(bool on)
{
    m_trafficWanted = on;
    if (!on)
        m_traffic.stop();
}

void Coordinator::setFullLoad(bool on)
{
    if (std::exchange(m_fullLoadWanted, on) != on)
        m_traffic.reset();
}

bool Coordinator::capture()
{
    if (!canInspect())
        return false;
    m_captured = {};
    m_outbox.ask(Side::Host, protocol::Capture());
    return true;
}

void Coordinator::onCaptured(const protocol::Captured& captured)
{
    constexpr std::size_t mostKept = 20'000;
    const auto append = [](auto& list, const auto& more) {
        if (list.size() < mostKept)
            list.insert(list.end(), more.begin(), more.end());
    };
    append(m_captured.files, captured.replies.files);
    append(m_captured.datagrams, captured.replies.datagrams);
    if (captured.finished)
        m_outbox.tell(news::Captured{std::exchange(m_captured, {})});
}

void Coordinator::guardSwitch(bool on)
{
    m_guardWanted = on;
    if (m_far)
        m_far->setGuard(on);
}

bool Coordinator::canInspect() const
{
    return m_nodes[Side::Host].present && m_nodes[Side::Host].ports.inspects;
}

void Coordinator::inspect()
{
    if (m_nodes[Side::Host].inspecting || m_nodes[Side::Peer].inspecting)
        return;
    ++m_inspectionId;
    m_inspected = {};
    const bool peerWitnesses = m_far && m_far->reader() && m_far->reader()->side == Side::Peer;
    for (const Side side : valuesOf<Side>()) {
        Node& node = m_nodes[side];
        node.inspecting = node.present && node.ports.inspects && (side == Side::Host || peerWitnesses);
        if (node.inspecting)
            m_outbox.ask(side, protocol::Inspect{m_inspectionId});
    }
}

void Coordinator::onInspected(Side side, const PerEnd<PortDetails>& ends)
{
    if (!std::exchange(m_nodes[side].inspecting, false))
        return;
    // Only the host is sure of where its cable leads now.
    if (side == Side::Host)
        m_inspected[End::Near] = ends[End::Near];
    if (ends[End::Far] != PortDetails() && (side == Side::Host || m_inspected[End::Far] == PortDetails()))
        m_inspected[End::Far] = ends[End::Far];
    if (!m_nodes[Side::Host].inspecting && !m_nodes[Side::Peer].inspecting)
        m_outbox.tell(news::PortsInspected{m_inspected});
}

void Coordinator::fail(const Problem& problem)
{
    if (!std::exchange(m_failed, true))
        m_outbox.tell(news::Failed{problem});
}

void Coordinator::onProbeStarted(Side side, protocol::Ports ports)
{
    if (m_failed)
        return;
    auto& node = m_nodes[side];
    const auto before = node.ports;
    notePorts(side, std::move(ports));
    node.present = true;
    node.absence.reset();
    if (m_request && side == Side::Host) {
        followReplacedAdapter(before);
        if (m_far && m_far->target())
            m_request->lastFarEnd = m_far->target();
        startWatching();
    } else if (m_far) {
        m_far->setPresent(side, !whyNoPeer());
    }
}

void Coordinator::onProbeLost(Side side, const Problem& problem)
{
    if (m_failed)
        return;
    auto& node = m_nodes[side];
    const bool newCause = !node.absence || node.absence->cause != problem.cause;
    node.present = false;
    node.absence = problem;
    node.watchId = 0;
    m_traffic.reset();
    if (m_far)
        m_far->setPresent(side, false);
    if (side == Side::Peer) {
        m_peerWatched.reset();
        onInspected(side, {});
    } else {
        node.inspecting = m_nodes[Side::Peer].inspecting = false;
    }

    if (side == Side::Host && newCause)
        m_outbox.tell(news::ContactLost{problem});
}

void Coordinator::notePorts(Side side, protocol::Ports ports)
{
    auto& node = m_nodes[side];
    node.ports = std::move(ports);
    for (auto& port : node.ports.ports)
        if (!port.summary.endpoint.isSwitch)
            port.summary.endpoint.node = node.name;
}

/// Another model of adapter may come up under another name.
void Coordinator::followReplacedAdapter(const protocol::Ports& before)
{
    if (!m_request || hostPort())
        return;
    std::vector<protocol::PortName> fresh;
    for (const auto& port : m_nodes[Side::Host].ports.ports)
        if (port.name().port == m_request->port && !portNamed(before, port.name()))
            fresh.push_back(port.name());
    if (fresh.size() == 1)
        m_request->device = fresh.front().device;
}

void Coordinator::startWatching()
{
    auto& host = m_nodes[Side::Host];
    if (!m_request || !host.present)
        return;
    m_traffic.reset();
    m_traffic.setLossCounter(m_request->backToBack ? counter::lostOnLink : counter::lostOnPath);
    m_lossExpected = false;
    m_hostsDescription.reset();
    m_told.reset();
    host.inspecting = m_nodes[Side::Peer].inspecting = false;
    m_link = {};
    host.watchId = ++m_lastWatchId;
    m_outbox.ask(Side::Host,
                 protocol::Watch{host.watchId, protocol::PortName{m_request->device, m_request->port}});

    const auto* port = hostPort();
    const bool infiniBand = !port || port->summary.fabric == Fabric::InfiniBand;
    m_far.emplace(m_outbox, infiniBand ? m_request->lastFarEnd : std::nullopt);
    m_far->setGuard(m_guardWanted);
    m_far->setPresent(Side::Host, true);
    m_far->setPresent(Side::Peer, !whyNoPeer());
}

void Coordinator::onReply(Side side, const protocol::Reply& reply)
{
    if (m_failed || !m_nodes[side].present)
        return;
    const int watchId = m_nodes[side].watchId;
    std::visit(Overloaded{
                   [&](const protocol::Ports& ports) { notePorts(side, ports); },
                   [&](const protocol::Described& described) {
                       if (watchId == 0 || described.watch != watchId)
                           return;
                       if (side == Side::Host)
                           m_hostsDescription = described.description;
                       else
                           m_peersDescription = described.description;
                       describe();
                   },
                   [&](const protocol::Inspected& inspected) {
                       if (inspected.id == m_inspectionId)
                           onInspected(side, inspected.ends);
                   },
                   [&](const protocol::Captured& captured) { onCaptured(captured); },
                   [&](const protocol::Sample& sample) {
                       if (watchId != 0 && sample.watch == watchId)
                           side == Side::Host ? onHostSample(sample) : onPeerSample(sample);
                   },
                   [&](const protocol::Witnessed& witnessed) {
                       if (m_far && !m_peerWatched)
                           m_far->onWitnessed(side, witnessed, m_told.has_value());
                   },
                   [&](const auto&) { m_traffic.onReply(side, reply); },
               },
               reply);
}

void Coordinator::onHostSample(const protocol::Sample& sample)
{
    if (!m_far)
        return;
    const auto& link = sample.link;
    const bool moved = link.farEnd && m_link.farEnd && !link.farEnd->samePortAs(*m_link.farEnd);
    if (link.state != m_link.state || moved) {
        if (m_link.state != PortState::Unknown)
            m_linkChangedAt = m_outbox.now;
        m_traffic.reset();
        m_refreshAt = m_outbox.now;
    }
    if (link.state != m_link.state || link.farEnd)
        m_link = link;
    refreshPorts();
    watchPeer();

    if (m_told) {
        m_outbox.tell(news::LinkSeen{withPeerAsFarEnd(link)});
        if (!sample.nearEnd.readings.empty())
            m_outbox.tell(Observation{End::Near, sample.nearEnd.origin, sample.nearEnd.readings});
        steerTraffic(link.state);
    }
    m_far->onSample(sample, m_told.has_value());
    describe();
}

void Coordinator::onPeerSample(const protocol::Sample& sample)
{
    if (m_told && m_nodes[Side::Host].present && !sample.nearEnd.readings.empty())
        m_outbox.tell(Observation{End::Far, sample.nearEnd.origin, sample.nearEnd.readings});
}

/// States and addresses change under a swap. Running traffic shows that they haven't.
void Coordinator::refreshPorts()
{
    if (m_traffic.running() || m_outbox.now < m_refreshAt)
        return;
    m_refreshAt = m_outbox.now + Seconds(2);
    for (const Side side : valuesOf<Side>())
        if (m_nodes[side].present)
            m_outbox.ask(side, protocol::ListPorts{.brief = true});
}

void Coordinator::watchPeer()
{
    const auto found = route();
    const auto wanted = peerIsFarEnd() && found ? std::optional(found->peerPort.name()) : std::nullopt;
    if (wanted == std::exchange(m_peerWatched, wanted))
        return;
    auto& peer = m_nodes[Side::Peer];
    peer.watchId = wanted ? ++m_lastWatchId : 0;
    m_outbox.ask(Side::Peer, protocol::Watch{peer.watchId, wanted});
}

void Coordinator::steerTraffic(PortState state)
{
    const auto* port = hostPort();
    const auto found = route();
    // A peer that has gone leaves the loss unknown; it doesn't make it irrelevant.
    if (found)
        m_lossExpected = countsLoss(*found);
    if (!m_trafficWanted || !m_request)
        return;
    if (m_lossExpected)
        m_traffic.reportUnreadLoss();
    if (state == PortState::Active && port && found && port->verbsProblem.empty() &&
        found->peerPort.verbsProblem.empty() && found->peerPort.summary.link.state == PortState::Active)
        m_traffic.keepRunning({port->name(), *found, m_lossExpected, m_request->latencyThresholds,
                               loadFor(*port, m_fullLoadWanted), m_request->trafficClass, port->bonded});
}

LinkState Coordinator::withPeerAsFarEnd(LinkState link) const
{
    const bool up = link.state == PortState::Active || link.state == PortState::Training;
    if (const auto* port =
            up && m_peerWatched ? portNamed(m_nodes[Side::Peer].ports, *m_peerWatched) : nullptr)
        link.farEnd = port->summary.endpoint;
    return link;
}

void Coordinator::describe()
{
    // The first description waits for a sample, which tells the witnesses where to look, and for them.
    if (!m_hostsDescription || !m_far)
        return;
    if (!m_told && (m_link.state != m_hostsDescription->link.state || !m_far->settled()))
        return;

    auto description = *m_hostsDescription;
    if (!description.nearEnd.isSwitch)
        description.nearEnd.node = m_nodes[Side::Host].name;
    description.link = withPeerAsFarEnd(description.link);
    if (description.switchPorts.empty() && description.link.state == PortState::Down)
        description.switchPorts = m_far->switchPorts();
    for (auto& ability : description.abilities)
        if (ability.measure == Measure::FarCounters)
            ability = farAbility(ability);
    description.abilities.push_back(witnessAbility());
    const Ability traffic = trafficAbility();
    description.abilities.push_back(traffic);
    description.abilities.push_back(bandwidthAbility(traffic));
    if (const auto margin = farMargin())
        margin->describe(description, End::Far);
    std::ranges::sort(description.abilities, {}, &Ability::measure);
    if (description == m_told)
        return;
    m_outbox.tell(news::LinkDescribed{description});
    m_told = std::move(description);
}

const protocol::NodePort* Coordinator::hostPort() const
{
    return m_request ? portNamed(m_nodes[Side::Host].ports, {m_request->device, m_request->port}) : nullptr;
}

} // namespace lt
