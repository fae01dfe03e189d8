#pragma once

#include "practice/simulated_link.h"
#include "rack/rack.h"

namespace lt {

/// A simulated link behind the interface of real nodes. Its time passes only through advance().
class PracticeRack : public Rack {
public:
    PracticeRack(const Scenario& scenario, std::uint64_t seed, Instant start);

    void advance(Milliseconds time);
    /// Moves the clock alone.
    void skipTo(Instant later) { m_now = std::max(m_now, later); }

    /// As a Slurm administrator would.
    void drain() { m_drainedAt = m_now; }
    /// The controls: pull, swap, move and plug.
    SimulatedLink& link() { return m_link; }

    Instant now() const override { return m_now; }
    std::vector<News> poll() override;
    void answerLogin(std::optional<std::string> /*answer*/) override {}
    void watch(const WatchRequest& request) override;
    void setTraffic(bool on) override { m_traffic = on; }
    void guardSwitch(bool on) override { m_guard = on; }
    void runTool(ToolRequest request) override;

private:
    void sample();

    SimulatedLink m_link;
    Background m_background;
    bool m_busy;
    std::optional<Instant> m_drainedAt;
    bool m_guard = false;
    Instant m_now;
    Milliseconds m_owed{};
    std::vector<News> m_news;
    std::optional<WatchRequest> m_watch;
    std::optional<LinkDescription> m_described;
    bool m_traffic = false;
    Milliseconds m_trafficRun{};
};

} // namespace lt
