#include "survey/ledger.h"

#include <algorithm>
#include <utility>

namespace lt::survey {

std::size_t Ledger::nodeFor(Node node)
{
    const auto [known, fresh] =
        m_nodeByKey.emplace(node.guid.empty() ? node.name + '\n' + node.device : node.guid, m_nodes.size());
    if (fresh)
        m_nodes.push_back(std::move(node));
    return known->second;
}

std::size_t Ledger::portFor(const Place& place)
{
    const auto key = std::uint64_t{place.node} << 32 | static_cast<std::uint32_t>(place.port);
    const auto [known, fresh] = m_portByPlace.emplace(key, m_ports.size());
    if (fresh)
        m_ports.push_back({place});
    return known->second;
}

/// A port that is seen alone stays with the link it had: that link is down, or its far end silent.
std::size_t Ledger::linkFor(std::size_t a, std::optional<std::size_t> b)
{
    if (const auto known = m_ports[a].link; known && (!b || m_ports[*b].link == known))
        return *known;
    for (const std::size_t port : {a, b.value_or(a)}) {
        if (const auto former = std::exchange(m_ports[port].link, m_links.size());
            former && *former < m_links.size()) {
            Link& link = m_links[*former];
            link.merged = !link.b;
            link.state = PortState::Down;
            link.lastSweep = m_sweepsDone;
        }
    }
    m_links.push_back({.a = a, .b = b});
    return m_links.size() - 1;
}

void Ledger::add(LinkSeen seen)
{
    const std::size_t a = portFor(seen.a.place);
    const auto b = seen.b ? std::optional(portFor(seen.b->place)) : std::nullopt;
    Link& link = m_links[linkFor(a, b)];
    if (!seen.expectedRate && link.state == PortState::Active && link.rate && seen.rate &&
        !seen.rate->atLeast(*link.rate))
        seen.expectedRate = link.rate;
    link.fabric = seen.fabric;
    link.state = seen.state;
    link.rate = seen.rate;
    if (seen.expectedRate)
        link.expectedRate = seen.expectedRate;
    link.rateLimited = seen.rateLimited;
    link.wasUp = link.wasUp || seen.state == PortState::Active || seen.state == PortState::Training;
    link.lastSweep = m_sweepsDone;
    read(m_ports[a], std::move(seen.a));
    if (b)
        read(m_ports[*b], std::move(*seen.b));
}

/// The counters make ratios, so a rise is taken of all or of none.
void Ledger::readMargin(Port& port, MarginSeen seen)
{
    if (seen.counters.empty())
        return;
    const MarginSeen before = std::exchange(port.margin, std::move(seen));
    const auto corrected = before.counters.find(counter::correctedBits);
    if (corrected == before.counters.end())
        return;
    // The histogram's query may have been lost.
    const bool binsKnown = before.counters.contains(counter::fecBins[0]) || corrected->second.value == 0;
    Rises rises;
    for (const auto& [name, reading] : port.margin.counters) {
        const auto earlier = before.counters.find(name);
        if (earlier == before.counters.end() && !binsKnown)
            continue;
        const Reading from = earlier == before.counters.end() ? Reading{0} : earlier->second;
        const Rise rise = riseBetween(from, reading);
        if (!rise.exact || from.bits != reading.bits)
            return;
        rises.add(name, rise.atLeast);
    }
    rises.add(port.marginRises.value_or(Rises()));
    port.marginRises = std::move(rises);
}

void Ledger::read(Port& port, EndSeen seen)
{
    if (seen.origin.empty())
        return;
    if (seen.origin != port.origin)
        port.margin = {};
    readMargin(port, std::move(seen.margin));
    port.unread = !seen.counters;
    if (port.timesRead == 0)
        port.origin = seen.origin;
    if (!seen.counters)
        return;

    Observation before{.origin = port.origin, .readings = std::move(port.latest)};
    Observation now{.origin = seen.origin, .readings = std::move(*seen.counters)};
    port.latest = now.readings;
    port.origin = std::move(seen.origin);
    if (port.timesRead > 0) {
        // A sweep leaves out the counters that stand at zero.
        for (auto [from, to] : {std::pair(&before, &now), {&now, &before}})
            for (const auto& [name, reading] : from->readings)
                to->readings.try_emplace(name, Reading{0, reading.bits});
        const EndChange change = between(before, now);
        port.rises.add(change.rises);
        port.cleared = port.cleared || before.origin != now.origin ||
                       std::ranges::any_of(change.unknown, [&](const std::string& name) {
                           return !now.readings[name].saturated();
                       });
    }
    ++port.timesRead;
}

} // namespace lt::survey
