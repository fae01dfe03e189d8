#include "probe/watcher.h"
#include "link/switch_ports.h"
#include "probe/admission.h"
#include "probe/inspection.h"

namespace lt::probe {
namespace {

/// This many failed samples in a row are silence; fewer are a lossy link.
constexpr int silentAfter = 15;
constexpr std::chrono::seconds longestSurvey(2);
constexpr std::chrono::seconds surveyPeriod(5);

/// Each query to something silent costs a time-out, so most samples leave it alone.
bool worthAsking(int failures)
{
    return failures < silentAfter || failures % 10 == 0;
}

} // namespace

Watcher::Watcher(int id, protocol::PortName port, LocalPorts& ports, std::optional<RemotePort> remote,
                 Send send)
    : m_id(id), m_port(std::move(port)), m_ports(ports), m_remote(std::move(remote)), m_send(std::move(send))
{
}

WatchedPort* Watcher::watched()
{
    return m_remote ? static_cast<WatchedPort*>(&*m_remote) : m_ports.find(m_port);
}

PerEnd<PortDetails> Watcher::inspect()
{
    const WatchedPort* port = watched();
    if (!port || !port->management())
        return {};
    const Management& management = *port->management();
    const auto farEnd =
        m_link.state == PortState::Active ? m_finder.find(management, port->across()) : std::nullopt;
    return {{inspectPort(management, port->endpoint()),
             farEnd ? inspectPort(management, *farEnd) : PortDetails()}};
}

void Watcher::sample()
{
    m_slowWorkBy = Clock::now() + longSample;
    WatchedPort* port = watched();
    auto link = port ? port->link() : LinkState();
    if (link.state == PortState::Unknown && !m_remote) {
        m_ports.refresh();
        port = m_ports.find(m_port);
    }
    if (!port) {
        sampleMissingPort();
        return;
    }

    const auto& management = port->management();
    if (management && link.state == PortState::Active && m_link.farEnd && m_failedFinds == 0 &&
        m_readFarEnd) {
        management->askAheadForNodeInfo(port->across());
        m_farQuery.readAhead(*management);
    }
    protocol::Sample sample{.watch = m_id, .nearEnd = port->counters(m_slowWorkBy)};
    link.farEnd = findFarEnd(*port, link.state);
    if (link.farEnd && m_readFarEnd)
        sample.farEnd = readFarEnd(*port, *link.farEnd, link.state);
    if (management)
        management->discardAhead();
    sample.link = link;
    m_send(sample);

    const bool lostQuery = m_failedFinds > 0 && m_failedFinds < silentAfter;
    if (!lostQuery)
        follow(*port, link);
}

void Watcher::sampleMissingPort()
{
    m_link = {};
    m_send(protocol::Sample{.watch = m_id});
    const auto& [device, number] = m_port;
    const auto why = "The node has no " + device + " port " + std::to_string(number) +
                     " now. Check that the adapter is seated and its driver is loaded.";
    LinkDescription description;
    description.fabric = m_described ? m_described->fabric : Fabric::InfiniBand;
    description.nearEnd = {.device = device, .port = number};
    description.abilities = {{Measure::NearCounters, false, why}, {Measure::FarCounters, false, why}};
    describe(std::move(description));
}

std::optional<Endpoint> Watcher::findFarEnd(const WatchedPort& port, PortState state)
{
    if (!port.management() || state == PortState::Down || state == PortState::Unknown) {
        m_failedFinds = 0;
        m_failedReads = 0;
        return std::nullopt;
    }
    const bool ask = worthAsking(m_failedFinds) || state != m_link.state;
    auto farEnd = ask ? m_finder.find(*port.management(), port.across()) : std::nullopt;
    m_failedFinds = farEnd ? 0 : m_failedFinds + 1;
    return farEnd;
}

protocol::EndReadings Watcher::readFarEnd(const WatchedPort& port, const Endpoint& farEnd, PortState state)
{
    protocol::EndReadings end{originOf(farEnd), m_farQuery.unread()};
    if (state != PortState::Active)
        return end;
    if (worthAsking(m_failedReads))
        end.readings = m_farQuery.read(*port.management(), farEnd, m_slowWorkBy);
    m_failedReads = anyValue(end.readings) ? 0 : m_failedReads + 1;
    return end;
}

void Watcher::follow(const WatchedPort& port, const LinkState& link)
{
    const auto now = Clock::now();
    const bool changed = link != m_link;
    if (changed) {
        m_link = link;
        m_changedAt = now;
        m_surveyed = false;
        m_scan.reset();
    }
    if (changed || !m_nearAbility.available)
        m_nearAbility = port.counterAbility();

    if (link.farEnd) {
        if (!link.farEnd->samePortAs(m_surveyedEnd)) {
            m_surveyedEnd = *link.farEnd;
            m_switchPorts.clear();
            m_expectation = {};
        }
        if ((!m_surveyed || now >= m_surveyAt) && now < m_slowWorkBy)
            survey(port, *link.farEnd);
        if (!m_surveyed && now < m_changedAt + longestSurvey)
            return;
    }
    LinkDescription description{.fabric = port.fabric(),
                                .nearEnd = port.endpoint(),
                                .link = link,
                                .expectedRate = m_expectation.rate,
                                .rateLimitedAt = m_expectation.limitedAt,
                                .switchPorts = m_switchPorts,
                                .abilities = {m_nearAbility, farAbility(port)}};
    const protocol::MarginAccess far = farMargin(port, description.abilities.back());
    port.margin().describe(description, End::Near);
    far.describe(description, End::Far);
    describe(std::move(description));
}

void Watcher::survey(const WatchedPort& port, const Endpoint& farEnd)
{
    const auto& management = *port.management();
    const Route across = port.across();
    if (!m_scan)
        m_scan.emplace(across, farEnd.isSwitch ? m_finder.portCount() : 0, m_switchPorts);
    if (!m_scan->advance(management))
        return;

    const auto nearInfo = management.portInfo(port.route(), m_port.port, m_remote && m_remote->knowsXdr());
    const auto farInfo = management.portInfo(across, farEnd.port, m_finder.knowsXdr());
    // A link that changed under the survey is surveyed anew after the next sample.
    if (!nearInfo || !farInfo || nearInfo->state != m_link.state ||
        m_finder.find(management, across) != farEnd) {
        m_scan.reset();
        return;
    }

    std::vector<std::string> ownGuids{port.endpoint().guid};
    for (const LocalPort& each : m_ports.all())
        ownGuids.push_back(each.endpoint().guid);
    m_switchPorts = asOnThePanel(m_scan->ports(), m_remote ? std::vector<std::string>() : ownGuids);
    // The queries see one plane, and the kernel all of them as one link.
    const bool byPlane = management.planes() > 1 && nearInfo->rate && m_link.rate;
    m_expectation = expectRate({{nearInfo->rates, farInfo->rates}}, byPlane ? nearInfo->rate : m_link.rate,
                               surroundingsOf(farEnd.port, m_switchPorts));
    if (byPlane && m_expectation.rate)
        m_expectation.rate->lanes *= management.planes();
    m_scan.reset();
    m_surveyed = true;
    m_surveyAt = Clock::now() + surveyPeriod;
}

Ability Watcher::farAbility(const WatchedPort& port) const
{
    const auto measure = Measure::FarCounters;
    if (!port.management())
        return {measure, false, port.management().error().text()};
    if (m_link.farEnd && hasRefused(m_link.farEnd->guid, Agent::Performance))
        return {measure, false,
                refusedCountersText(m_link.farEnd->guid, m_link.farEnd->node) +
                    " One direction is unmeasured."};
    if (m_link.state == PortState::Active && (!m_link.farEnd || m_failedReads >= silentAfter))
        return {
            measure, false,
            std::string("The far end doesn't answer, so one direction is unmeasured. The link may be losing "
                        "the queries, or the switch may want a management key: set m_key in ") +
                managementKeyFile + " on the node."};
    if (const int planes = port.management()->planes(); planes > 1)
        return {measure, false,
                "This link has " + std::to_string(planes) +
                    " parts (planes). The switch's errors are read for the first part only."};
    return {measure, true, "Read across the cable, while the link is up."};
}

protocol::MarginAccess Watcher::farMargin(const WatchedPort& port, const Ability& farCounters) const
{
    if (farCounters.available)
        return m_farQuery.margin();
    // The near end has something to say of its margin only where the link has error correction.
    return {.detail = port.margin().detail.empty() ? "" : farCounters.detail};
}

void Watcher::describe(LinkDescription description)
{
    if (description == m_described)
        return;
    m_send(protocol::Described{m_id, description});
    m_described = std::move(description);
}

} // namespace lt::probe
