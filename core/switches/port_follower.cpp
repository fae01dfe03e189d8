#include "switches/port_follower.h"

#include "base/host_name.h"
#include "base/i18n.h"
#include "base/numbers.h"
#include "base/text.h"
#include "nodetools/lldp.h"
#include "nodetools/reading.h"
#include "switches/spare_ports.h"

#include <algorithm>
#include <utility>

namespace lt::switches {
namespace {

/// By then, a cache shows the present state even of a port without traffic.
constexpr Seconds stateIsFresh{35};

Reading packetsOf(const tools::InterfaceReading& reading)
{
    const auto found = reading.report.counters.find(counter::packetsIn);
    return found == reading.report.counters.end() ? Reading() : found->second;
}

bool isDownIn(const PortList& list, const std::string& name)
{
    return std::ranges::any_of(list.ports, [&](const formats::PortReport& port) {
        return port.endpoint.label == name && port.link.state == PortState::Down;
    });
}

} // namespace

tools::Sample soughtSample(const std::string& name)
{
    return {{.abilities = {{Measure::FarCounters, true, i18n("Looking for the cable's port on %1.", name)}},
             .switchAccess = SwitchAccess::Sought}};
}

tools::Sample unreadSample(const std::string& why)
{
    return {{.abilities = {{Measure::FarCounters, false, why}}}};
}

PortFollower::PortFollower(Switch& device, std::string name, std::string fixedPort)
    : m_switch(device), m_name(std::move(name)), m_fixedPort(std::move(fixedPort))
{
}

void PortFollower::seekAgain(Instant now)
{
    m_port.clear();
    m_seekingSince = now;
    m_firstSeen.clear();
    m_cameUp.clear();
    m_listAgainAt = now;
}

bool PortFollower::isOurs(const Endpoint& neighbour) const
{
    const std::string own = m_switch.ownName();
    return sameHost(own.empty() ? m_name : own, neighbour.node);
}

const formats::PortReport* PortFollower::listed(const std::string& name) const
{
    for (const formats::PortReport& port : m_list->ports)
        if (port.endpoint.label == name)
            return &port;
    for (const formats::PortReport& port : m_list->ports)
        if (port.switchport.alias == name)
            return &port;
    for (const formats::PortReport& port : m_list->ports)
        if (formats::fullPortName(port.endpoint.label) == formats::fullPortName(name))
            return &port;
    return nullptr;
}

Result<std::string> PortFollower::portAnnounced(const Endpoint& neighbour)
{
    // SONiC announces the alias, which may be another port's name: Ethernet32 for Ethernet124.
    for (const formats::PortReport& port : m_list->ports)
        if (port.switchport.alias == neighbour.label)
            return port.endpoint.label;
    // Junos announces an index, and the label is from a description that anyone can edit.
    const bool described = neighbour.port > 0 && neighbour.port != tools::portNumberOf(neighbour.label);
    const auto index = described                 ? neighbour.port
                       : listed(neighbour.label) ? std::nullopt
                                                 : numberIn<int>(neighbour.label);
    if (!index)
        return neighbour.label;
    return m_switch.portWithIndex(*index).map([&](const std::string& name) {
        // Older releases announce the port's first logical unit.
        return name.empty() && described ? neighbour.label : std::string(splitAt(name, '.').first);
    });
}

/// Other nodes' links come up during a case too, and one of them must not pass for the moved cable.
Result<> PortFollower::noteTakenPorts()
{
    if (m_fixedPort.empty() || !m_neighbours.empty() || m_list->ports.empty())
        return {};
    return m_switch.list().map([this](PortList list) { m_whileOut = std::move(list); });
}

Result<std::vector<std::string>> PortFollower::candidates(const tools::Sighting& sighting, Instant now)
{
    std::vector<std::string> ports;
    const auto add = [&](const std::string& name) {
        const auto* known = name.empty() ? nullptr : listed(name);
        const std::string port = known ? known->endpoint.label : formats::fullPortName(name);
        if (!port.empty() && std::ranges::count(ports, port) == 0)
            ports.push_back(port);
    };
    for (const Endpoint& neighbour : sighting.neighbours) {
        if (!isOurs(neighbour))
            continue;
        const auto name = portAnnounced(neighbour);
        if (!name)
            return failure(name.error());
        add(*name);
    }
    // The port that the user named has another link, whose clean counters would clear this one.
    const auto isOtherSwitch = [this](const Endpoint& each) {
        return each.isSwitch && tools::isPlainHostName(each.node) && !m_switch.ownName().empty() &&
               !isOurs(each) && !sameHost(m_name, each.node);
    };
    if (!ports.empty() || std::ranges::any_of(sighting.neighbours, isOtherSwitch))
        return ports;
    add(m_fixedPort);
    if (!sighting.up || sighting.neighbours.empty())
        add(m_lastPort);
    // Without LLDP, a moved cable is in the one port that had no link before.
    if (sighting.up && m_seekingSince && !m_fixedPort.empty() && now >= m_listAgainAt &&
        now < *m_seekingSince + seekingPatience && !m_list->ports.empty()) {
        m_listAgainAt = now + Seconds(10);
        const auto list = m_switch.list();
        if (!list)
            return failure(list.error());
        m_cameUp.clear();
        for (const formats::PortReport& port : list->ports)
            if (port.link.state == PortState::Active &&
                isDownIn(m_whileOut ? *m_whileOut : *m_list, port.endpoint.label))
                m_cameUp.push_back(port.endpoint.label);
    }
    if (m_cameUp.size() == 1)
        add(m_cameUp.front());
    return ports;
}

tools::Sample PortFollower::notFound(const tools::Sighting& sighting, const std::string& lastTried,
                                     PortState state) const
{
    const std::string port = printableLine(lastTried);
    tools::Sample sample = unreadSample(
        state == PortState::Down ? i18n("%1 %2 has no link, so the cable is in another port.", m_name, port)
        : state == PortState::Unknown && !port.empty()
            ? i18n("%1 has no interface %2.", m_name, port)
            : i18n("Nothing tells which interface of %1 the cable is in.", m_name) + " " +
                  i18n("Run lldpd, or give --switch HOST:INTERFACE."));
    const auto isForeign = [this](const Endpoint& each) { return !isOurs(each); };
    if (std::ranges::count_if(sighting.neighbours, isForeign) == 1)
        sample.description.link.farEnd = *std::ranges::find_if(sighting.neighbours, isForeign);
    return sample;
}

/// LLDP still names the port that the cable has left, and a cache still shows that port's link. The clean
/// counters of such a port would clear any part.
Result<tools::Sample> PortFollower::seek(const tools::Sighting& sighting, Instant now)
{
    const auto ports = candidates(sighting, now);
    if (!ports)
        return failure(ports.error());
    const bool needsProof = m_seekingSince && now < *m_seekingSince + stateIsFresh;
    std::map<std::string, tools::InterfaceReading> linked;
    PortState lastState = PortState::Unknown;
    for (const std::string& port : *ports) {
        auto reading = m_switch.poll(port);
        if (!reading)
            return failure(reading.error());
        lastState = reading->report.link.state;
        const std::pair seen{lastState, packetsOf(*reading)};
        const bool moved = m_firstSeen.try_emplace(port, seen).first->second != seen;
        if (lastState == PortState::Active && (moved || !needsProof))
            linked.emplace(port, std::move(*reading));
    }
    if (linked.size() == 1) {
        m_port = m_lastPort = linked.begin()->first;
        m_neighbours = sighting.neighbours;
        return sampleOf(m_port, std::move(linked.begin()->second), true);
    }
    if (m_seekingSince && now < *m_seekingSince + seekingPatience && !(ports->empty() && m_lastPort.empty()))
        return soughtSample(m_name);
    return notFound(sighting, ports->empty() ? "" : ports->back(), lastState);
}

tools::Sample PortFollower::sampleOf(const std::string& port, tools::InterfaceReading reading, bool up)
{
    const formats::PortReport* settings = listed(port);
    const std::string label = printableLine(settings ? panelName(*settings) : port);
    if (m_compared.empty())
        m_compared = comparedPorts(*m_list, port);
    // Many ports say "N/A" here. Their frames tell of the same damage, and of more.
    Readings& counters = reading.report.counters;
    auto blocks = counters.extract(std::string(counter::uncorrectableBlocks));
    const bool counts = tools::countsErrors(counters);
    if (blocks && blocks.mapped().value)
        counters.insert(std::move(blocks));
    tools::Sample sample =
        counts
            ? tools::Sample{{.abilities = {{Measure::FarCounters, true,
                                            i18n("Read on %1 %2, over %3.", m_name, label, m_switch.way())}},
                             .switchAccess = SwitchAccess::Read}}
            : unreadSample(i18n("%1 %2 has no error counters.", m_name, label));
    LinkDescription& description = sample.description;
    description.switchPorts = m_compared;
    description.config[End::Far] = reading.config;
    // SONiC's counters come without the port's settings.
    if (settings && !reading.config.mtu) {
        description.config[End::Far].mtu = settings->config.mtu;
        if (reading.config.fec.empty())
            description.config[End::Far].fec = tools::configOf(*settings).fec;
    }
    if (up)
        description.link.farEnd = {
            .node = m_name, .port = tools::portNumberOf(label), .isSwitch = true, .label = label};
    sample.observations.push_back({End::Far, std::move(reading.origin), std::move(counters)});
    tools::addMarginAbility(sample, End::Far);
    return sample;
}

Result<tools::Sample> PortFollower::poll(const tools::Sighting& sighting, Instant now)
{
    if (!m_list) {
        auto list = m_switch.list();
        // A switch that is too slow to list its ports is read without the list, and not asked again.
        if (!list && !std::exchange(m_listFailed, true))
            return failure(list.error());
        m_list = std::move(list).value_or(PortList());
    }
    if (std::exchange(m_wasUp, sighting.up) && !sighting.up)
        if (const auto noted = noteTakenPorts(); !noted)
            return failure(noted.error());
    const auto isNew = [this](const Endpoint& each) { return std::ranges::count(m_neighbours, each) == 0; };
    // A quick move can fit between two looks at the node's link.
    if (!m_port.empty() && std::ranges::any_of(sighting.neighbours, isNew))
        seekAgain(now);
    if (sighting.up && m_port.empty())
        return seek(sighting, now);

    std::string port = m_port;
    if (port.empty()) {
        const auto ports = candidates(sighting, now);
        if (!ports || ports->empty())
            return ports.map([&](const auto&) { return notFound(sighting, "", PortState::Unknown); });
        port = ports->back();
    }
    auto reading = m_switch.poll(port);
    if (!reading)
        return failure(reading.error());
    const PortState state = reading->report.link.state;
    if (sighting.up && state != PortState::Active) {
        seekAgain(now);
        return soughtSample(m_name);
    }
    return state == PortState::Unknown ? notFound(sighting, port, state)
                                       : sampleOf(port, std::move(*reading), sighting.up);
}

} // namespace lt::switches
