#include "probe/far_end.h"

#include <algorithm>

namespace lt::probe {

std::optional<Endpoint> FarEndFinder::find(const Management& management, const Route& across)
{
    const auto node = management.nodeInfo(across);
    if (!node)
        return std::nullopt;
    const bool same = *node == m_node;
    if (same && m_endpoint.lid && Clock::now() < m_refreshAt)
        return m_endpoint;

    // A switch keeps its LID on port 0.
    const auto name = management.nodeName(across);
    const auto port = name ? management.portInfo(across, node->isSwitch ? 0 : node->entryPort) : std::nullopt;
    if (!name || !port)
        return same ? std::optional(m_endpoint) : std::nullopt;
    // The cable may have moved between the queries.
    if (management.nodeInfo(across) != node)
        return std::nullopt;

    m_node = *node;
    m_endpoint = {.node = name->empty() ? node->guid : *name,
                  .port = node->entryPort,
                  .isSwitch = node->isSwitch,
                  .guid = node->guid,
                  .lid = port->lid};
    m_refreshAt = Clock::now() + std::chrono::seconds(1);
    return m_endpoint;
}

Readings CounterQuery::read(const Management& management, const Endpoint& port)
{
    if (port.guid != m_guid) {
        m_guid = port.guid;
        m_options.reset();
    }
    if (!port.lid)
        return unread();
    const auto node = management.nodeInfo({.lid = *port.lid});
    if (!node || node->guid != port.guid)
        return unread();
    if (!m_options)
        m_options = management.counterOptions(*port.lid);
    return m_options ? management.counters(*port.lid, port.port, *m_options) : unread();
}

bool anyValue(const Readings& readings)
{
    return std::any_of(readings.begin(), readings.end(),
                       [](const auto& entry) { return entry.second.value.has_value(); });
}

void addFarEnd(PortSummary& summary, const Management& management, const Route& across)
{
    if (summary.link.state != PortState::Down)
        summary.link.farEnd = FarEndFinder().find(management, across);
    if (summary.link.farEnd && summary.link.state == PortState::Active)
        summary.totals[End::Far] = CounterQuery().read(management, *summary.link.farEnd);
    for (auto& totals : summary.totals.values)
        if (!anyValue(totals))
            totals.clear();
}

std::string originOf(const Endpoint& port, std::string_view way, std::string_view bootId)
{
    std::string origin = port.guid.empty() ? port.device : port.guid;
    return origin.append("/")
        .append(std::to_string(port.port))
        .append(" ")
        .append(way)
        .append(" ")
        .append(bootId);
}

} // namespace lt::probe
