#include "probe/switch_scan.h"

namespace lt::probe {

SwitchScan::SwitchScan(Route route, int portCount, std::vector<SwitchPort> previous)
    : m_route(std::move(route)), m_ports(std::move(previous))
{
    m_ports.resize(portCount);
    for (int number = 1; number <= portCount; ++number)
        m_ports[number - 1].number = number;
}

bool SwitchScan::advance(const Management& management)
{
    const auto deadline = Clock::now() + std::chrono::milliseconds(40);
    if (!m_ownPort && !m_ports.empty() && m_next == 0)
        m_ownPort = management.portInfo(m_route, 0);
    // One port at least, however slow the switch.
    for (const std::size_t first = m_next;
         m_next < m_ports.size() && (m_next == first || Clock::now() < deadline); ++m_next)
        if (auto port = read(management, m_ports[m_next].number))
            m_ports[m_next] = std::move(*port);
    return m_next == m_ports.size();
}

std::optional<SwitchPort> SwitchScan::read(const Management& management, int number) const
{
    const auto info = management.portInfo(m_route, number, m_ownPort && m_ownPort->knowsXdr);
    if (!info)
        return std::nullopt;
    SwitchPort port{.number = number, .free = info->polling};
    if (info->state == PortState::Active)
        port.rate = info->rate;
    if (!info->rate || m_route.hops.empty())
        return port;

    Route beyond = m_route;
    beyond.hops.push_back(number);
    const auto node = management.nodeInfo(beyond);
    const auto name = node ? management.nodeName(beyond) : std::nullopt;
    const auto& before = m_ports[number - 1];
    port.neighbour = name.value_or(before.neighbour);
    port.leadsToHost = node ? !node->isSwitch : before.leadsToHost;
    port.neighbourGuid = node ? node->guid : before.neighbourGuid;
    return port;
}

} // namespace lt::probe
