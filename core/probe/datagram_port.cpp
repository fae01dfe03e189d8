#include "probe/datagram_port.h"

#include "probe/management.h"

#include <infiniband/mad.h>

#include <algorithm>

namespace lt::probe {
namespace {

constexpr Milliseconds shortestPatience(100);

/// All that the probe may ask. Some other Gets change a device: one of a module's memory clears its alarms.
bool isAllowed(const Get& get)
{
    using namespace registers;
    constexpr auto subnet =
        std::to_array<unsigned>({IB_ATTR_NODE_INFO, IB_ATTR_NODE_DESC, IB_ATTR_PORT_INFO,
                                 IB_ATTR_PORT_INFO_EXT, IB_ATTR_PKEY_TBL, IB_ATTR_LINEARFORWTBL});
    constexpr auto performance = std::to_array<unsigned>(
        {CLASS_PORT_INFO, IB_GSI_PORT_COUNTERS, IB_GSI_PORT_COUNTERS_EXT, IB_GSI_PORT_EXT_SPEEDS_COUNTERS});
    constexpr std::array pages{fecBlocks, bitErrors, resending,   histogram,  linkMode, module,
                               lastDown,  binRanges, moduleLanes, portNumber, chassis};
    if (get.agent == Agent::Vendor)
        return get.attribute == accessRegister && std::ranges::count(pages, get.page) > 0;
    return (get.agent == Agent::Subnet ? std::ranges::count(subnet, get.attribute)
                                       : std::ranges::count(performance, get.attribute)) > 0;
}

} // namespace

Milliseconds Patience::usual() const
{
    return std::clamp(Clock::now() < m_forgetSlowestAt ? 2 * m_slowest : Milliseconds(), shortestPatience,
                      longest);
}

Milliseconds Patience::next()
{
    const auto now = Clock::now();
    if (m_silences > 0 && now >= m_tryLongestAt) {
        m_tryLongestAt = now + Seconds(5);
        return longest;
    }
    return usual();
}

void Patience::noteAnswer(Clock::duration took)
{
    m_silences = 0;
    // One that is nearly as slow keeps the figure alive.
    if (const auto now = Clock::now(); 3 * took >= 2 * m_slowest || now >= m_forgetSlowestAt) {
        m_slowest = std::chrono::ceil<Milliseconds>(took);
        m_forgetSlowestAt = now + Seconds(30);
    }
}

std::optional<AttributeBytes> DatagramPort::ask(const Get& get)
{
    if (const auto bytes = takeAhead(get))
        return bytes;
    const auto sent = get.agent == Agent::Vendor ? std::nullopt : routed(get);
    return sent ? persist(*sent) : std::nullopt;
}

Arrival DatagramPort::askOnce(const Get& get, Milliseconds atLeast)
{
    const auto sent = routed(get);
    return sent ? exchange(*sent, atLeast) : Arrival();
}

/// Tries a few times where failure is quick, and twice where it takes the whole time-out.
std::optional<AttributeBytes> DatagramPort::persist(const Get& get)
{
    const auto deadline = Clock::now() + shortestPatience * 3 / 2;
    for (int attempt = 0; attempt < 6 && Clock::now() < deadline; ++attempt)
        if (const Arrival arrival = exchange(get, {}); arrival.heard && !arrival.busy)
            return arrival.bytes;
    return std::nullopt;
}

Arrival DatagramPort::exchange(const Get& get, Milliseconds atLeast)
{
    discardAhead();
    const bool local = get.route == Route();
    const Milliseconds patience = local ? Patience::longest : std::max(atLeast, m_patience.next());
    const auto sentAt = Clock::now();
    const auto id = send(get, patience);
    std::optional<Arrival> arrival;
    // An answer that came while this process was held up is still taken.
    do
        arrival = id ? receive(std::max(std::chrono::ceil<Milliseconds>(sentAt + patience - Clock::now()),
                                        Milliseconds(1)))
                     : std::nullopt;
    while (arrival && arrival->id != id);

    if (!arrival || !arrival->heard) {
        m_patience.noteSilence();
        return {};
    }
    if (!local)
        m_patience.noteAnswer(Clock::now() - sentAt);
    return m_answers[get] = *arrival;
}

/// Fabrics with several planes take subnet queries only by directed route.
std::optional<Get> DatagramPort::routed(Get get)
{
    const int lid = get.route.lid;
    if (get.agent != Agent::Subnet || lid == 0 || m_answerByLid.contains(lid))
        return get;
    const auto answersByLid = [&] {
        return !m_directedOnly && persist(nodeInfoGet({.lid = lid})).has_value();
    };
    const bool answered = answersByLid();
    const auto route = answered ? std::nullopt : directedRouteTo(lid);
    // A lossy link may have lost the first try.
    if (answered || (route && answersByLid())) {
        m_answerByLid.insert(lid);
        return get;
    }
    if (!route)
        return std::nullopt;
    m_directedOnly = true;
    get.route = *route;
    return get;
}

/// Follows the switches' forwarding tables, and so ends where a packet to that LID would.
std::optional<Route> DatagramPort::directedRouteTo(int lid)
{
    constexpr int lidsInABlock = 64;
    for (Route route; route.hops.size() < longestDirectedRoute;) {
        const auto info = persist(nodeInfoGet(route));
        if (!info)
            break;
        const NodeInfo node = nodeInfoIn(*info);
        if (node.isSwitch) {
            const auto table = persist({Agent::Subnet, IB_ATTR_LINEARFORWTBL, route, lid / lidsInABlock});
            const int out = table ? table->at(lid % lidsInABlock) : node.portCount + 1;
            if (out == 0 || out > node.portCount)
                return out == 0 ? std::optional(route) : std::nullopt;
            route.hops.push_back(out);
            continue;
        }
        const auto port = persist(portInfoGet(route, node.entryPort));
        if (port && portInfoIn(*port).lid == lid)
            return route;
        if (!port || !route.hops.empty())
            break;
        route.hops.push_back(node.entryPort);
    }
    return std::nullopt;
}

void DatagramPort::askAhead(const Get& get)
{
    if (std::ranges::find(m_ahead, get, &Ahead::get) != m_ahead.end())
        return;
    if (const auto id = send(get, Patience::longest))
        m_ahead.push_back({get, *id});
}

std::optional<AttributeBytes> DatagramPort::takeAhead(const Get& get)
{
    const auto wanted = std::ranges::find(m_ahead, get, &Ahead::get);
    if (wanted == m_ahead.end())
        return std::nullopt;
    while (!wanted->arrival) {
        const auto arrival = receive(m_patience.next());
        if (!arrival)
            return std::nullopt;
        if (const auto asked = std::ranges::find(m_ahead, arrival->id, &Ahead::id); asked != m_ahead.end())
            asked->arrival = arrival;
    }
    if (wanted->arrival->heard)
        m_answers[get] = *wanted->arrival;
    auto bytes = wanted->arrival->bytes;
    m_ahead.erase(wanted);
    return bytes;
}

std::optional<std::uint32_t> DatagramPort::send(const Get& get, Milliseconds patience)
{
    if (!isAllowed(get) || get.route.hops.size() > longestDirectedRoute)
        return std::nullopt;
    const auto partition = m_partitions.find(get.route.lid);
    return m_wire->send(get, partition == m_partitions.end() ? 0 : partition->second, patience);
}

} // namespace lt::probe
