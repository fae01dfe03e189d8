#include "practice/practice_rack.h"

#include "practice/practice_tools.h"
#include "safety/node_use.h"

namespace lt {

PracticeRack::PracticeRack(const Scenario& scenario, std::uint64_t seed, Instant start)
    : m_link(scenario, seed), m_background(scenario.background), m_busy(scenario.busy), m_now(start)
{
    PortSummary port{m_link.nearEnd(), scenario.fabric, m_link.state()};
    port.totals[End::Near] = m_link.counters(End::Near);
    if (port.link.farEnd)
        port.totals[End::Far] = m_link.counters(End::Far);
    m_news.push_back({m_now, news::PortsFound{{port}}});
}

std::vector<News> PracticeRack::poll()
{
    return std::exchange(m_news, {});
}

void PracticeRack::watch(const WatchRequest& request)
{
    m_watch = request;
    m_described = m_link.description();
    m_news.push_back({m_now, news::LinkDescribed{*m_described}});
}

void PracticeRack::runTool(ToolRequest request)
{
    if (request.id == nodeUseToolId)
        return m_news.push_back(
            {m_now, news::ToolRan{request.id, 0, practiceNodeUse(m_busy, m_drainedAt, m_now)}});
    m_news.push_back({m_now, practiceToolRun(request.id, m_background, m_link)});
}

void PracticeRack::advance(Milliseconds time)
{
    for (m_owed += time; m_owed >= SimulatedLink::step; m_owed -= SimulatedLink::step) {
        m_now += SimulatedLink::step;
        m_link.advance(m_traffic);
        if (m_watch)
            sample();
    }
}

void PracticeRack::sample()
{
    const LinkState state = m_link.state();
    const bool active = state.state == PortState::Active;
    if (active && (m_described->link != state || m_described->nearEnd != m_link.nearEnd()))
        watch(*m_watch);
    m_news.push_back({m_now, news::LinkSeen{state}});
    m_news.push_back({m_now, Observation{End::Near, m_link.nearEnd().guid, m_link.counters(End::Near)}});
    m_news.push_back(
        {m_now, Observation{End::Far, std::to_string(m_link.port()), m_link.counters(End::Far)}});

    if (m_guard)
        m_news.push_back({m_now, news::SwitchSeen{m_link.ports()}});

    m_trafficRun = active && m_traffic ? m_trafficRun + SimulatedLink::step : Milliseconds(0);
    if (m_trafficRun < Seconds(1))
        return;
    m_trafficRun = {};
    m_news.push_back({m_now, news::LatencyMeasured{m_link.pingPong(m_watch->latencyThresholds)}});
}

} // namespace lt
