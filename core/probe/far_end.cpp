#include "probe/far_end.h"

#include "link/switch_ports.h"
#include <algorithm>

namespace lt::probe {
namespace {

bool showSameTrouble(const Readings& one, const Readings& other)
{
    return std::equal(one.begin(), one.end(), other.begin(), other.end(), [](const auto& a, const auto& b) {
        return a.second.value == b.second.value || !counterNamed(a.first)->trouble;
    });
}

} // namespace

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
    m_knowsXdr = port->knowsXdr;
    m_endpoint = {.node = name->empty() ? node->guid : *name,
                  .port = node->entryPort,
                  .isSwitch = node->isSwitch,
                  .guid = node->guid,
                  .lid = port->lid};
    m_refreshAt = Clock::now() + management.datagrams().checkPeriod();
    return m_endpoint;
}

Readings CounterQuery::read(const Management& management, const Endpoint& port, Clock::time_point marginBy)
{
    Readings readings = readErrors(management, port);
    if (anyValue(readings))
        readings.merge(m_margin.read(management, port, marginBy));
    return readings;
}

Readings CounterQuery::readErrors(const Management& management, const Endpoint& port)
{
    if (port != m_port) {
        if (port.guid != m_port.guid) {
            m_options.reset();
            m_margin = {};
        }
        m_port = port;
        m_checked.clear();
    }
    if (!port.lid)
        return unread();
    const auto options = m_options ? m_options : management.counterOptions(port);
    if (!options)
        return unread();
    auto readings = management.counters(*port.lid, port.port, *options);
    if (Clock::now() < m_checkAt && showSameTrouble(readings, m_checked))
        return readings;

    m_checked.clear();
    if (!anyValue(readings))
        return readings;
    const auto owner = management.nodeInfo({.lid = *port.lid});
    if (!owner || owner->guid != port.guid)
        return unread();
    m_options = options;
    m_checked = readings;
    m_checkAt = Clock::now() + management.datagrams().checkPeriod();
    return readings;
}

void CounterQuery::readAhead(const Management& management) const
{
    if (!m_checked.empty())
        management.askAheadForCounters(*m_port.lid, m_port.port, *m_options);
}

bool anyValue(const Readings& readings)
{
    return std::any_of(readings.begin(), readings.end(),
                       [](const auto& entry) { return entry.second.value.has_value(); });
}

void addFarEnd(PortSummary& summary, const Management& management, const Route& route)
{
    Route across = route;
    across.hops.push_back(summary.endpoint.port);
    FarEndFinder finder;
    if (summary.link.state != PortState::Down)
        summary.link.farEnd = finder.find(management, across);
    if (const auto& farEnd = summary.link.farEnd; farEnd && summary.link.state == PortState::Active) {
        summary.totals[End::Far] = CounterQuery().read(management, *farEnd, Clock::time_point::max());
        const auto nearInfo = management.portInfo(route, summary.endpoint.port);
        const auto farInfo = management.portInfo(across, farEnd->port);
        const auto next = isSplitPort(finder.portCount(), farEnd->port, true)
                              ? management.portInfo(across, farEnd->port + farEnd->port % 2)
                              : std::nullopt;
        const bool split = isSplitPort(finder.portCount(), farEnd->port, next && next->rate);
        if (const auto expected =
                nearInfo && farInfo
                    ? expectRate({{nearInfo->rates, farInfo->rates}}, nearInfo->rate, {.split = split}).rate
                    : std::nullopt)
            summary.expectedLanes = expected->lanes;
    }
    for (auto& totals : summary.totals.values)
        if (!anyValue(totals))
            totals.clear();
}

std::string originOf(const Endpoint& port, const std::string& way)
{
    return (port.guid.empty() ? port.device : port.guid) + "/" + std::to_string(port.port) + " " + way;
}

} // namespace lt::probe
