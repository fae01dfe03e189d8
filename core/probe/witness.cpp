#include "probe/witness.h"
#include "link/switch_ports.h"
#include "probe/inspection.h"

namespace lt::probe {

Witness::Witness(Endpoint target, bool guard, LocalPorts& ports, Send send)
    : m_target(std::move(target)), m_guard(guard), m_ports(ports), m_send(std::move(send))
{
}

void Witness::sample(const std::optional<protocol::PortName>& watched)
{
    using std::chrono::seconds;
    if (Clock::now() < m_restUntil) {
        if (m_guard && watched)
            guardThrough(*watched);
        return;
    }
    for (auto& ports = m_ports.all(); m_candidate < ports.size(); ++m_candidate) {
        auto& port = ports[m_candidate];
        if (!port.management() || port.name() == watched || port.link().state != PortState::Active)
            continue;
        if (readThrough(port))
            m_keepCandidateUntil = Clock::now() + seconds(2);
        else if (Clock::now() >= m_keepCandidateUntil)
            ++m_candidate;
        return;
    }
    m_send(protocol::Witnessed{m_target});
    m_candidate = 0;
    m_restUntil = Clock::now() + seconds(2);
}

PortDetails Witness::inspect()
{
    auto& ports = m_ports.all();
    if (Clock::now() >= m_keepCandidateUntil || m_candidate >= ports.size() ||
        !ports[m_candidate].management())
        return {};
    return inspectPort(*ports[m_candidate].management(), m_target);
}

bool Witness::readThrough(LocalPort& port)
{
    const auto& management = *port.management();
    auto readings = m_query.read(management, m_target, Clock::now() + longSample);
    if (!anyValue(readings))
        return false;
    m_send(protocol::Witnessed{m_target,
                               port.name(),
                               {originOf(m_target), std::move(readings)},
                               scanThrough(management),
                               m_query.margin()});
    return true;
}

/// When a wrong cable is pulled, the suspect one is still in, and the wrong one may be the witness's.
void Witness::guardThrough(const protocol::PortName& watched)
{
    auto* port = m_ports.find(watched);
    if (!port || !port->management() || port->link().state != PortState::Active)
        return;
    if (auto ports = scanThrough(*port->management()); !ports.empty())
        m_send(protocol::Witnessed{.target = m_target, .switchPorts = std::move(ports)});
}

std::vector<SwitchPort> Witness::scanThrough(const Management& management)
{
    if (!m_target.isSwitch || !m_target.lid || Clock::now() < m_scanAt)
        return {};
    const Route route{.lid = *m_target.lid};
    if (!m_scan)
        if (const auto node = management.nodeInfo(route); node && node->guid == m_target.guid)
            m_scan.emplace(route, node->portCount, m_scanned);
    if (!m_scan || !m_scan->advance(management))
        return {};
    m_scanned = asOnThePanel(m_scan->ports(), {});
    m_scan.reset();
    m_scanAt = Clock::now() + std::chrono::milliseconds(m_guard ? 400 : 10'000);
    return m_scanned;
}

} // namespace lt::probe
