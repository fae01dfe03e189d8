#pragma once

#include "rack/outbox.h"
#include "rack/route.h"

namespace lt {

/// What a ping-pong would be built from.
struct TrafficPlan {
    protocol::PortName hostPort;
    PeerRoute route;
    bool countLoss = false;
    std::vector<Nanoseconds> thresholds;
    std::optional<protocol::Load> load;
    TrafficClass trafficClass;
    bool bonded = false; ///< The host's port shares its queue pairs with other members of a bond.
};

/// What to stream between the pings on this port: a tenth of its rate, and at most 10 Gb/s.
protocol::Load loadFor(const protocol::NodePort& port, bool full);

/// Builds the ping-pong, passes on what it measures, and rebuilds it after each break.
class TrafficControl {
public:
    explicit TrafficControl(Outbox& outbox) : m_outbox(outbox) {}

    /// Builds where there is no run and the last break is long enough ago.
    void keepRunning(const TrafficPlan& plan);
    void stop();
    /// Also forgets the failures, which belonged to the link as it was.
    void reset();
    void onReply(Side side, const protocol::Reply& reply);

    /// Names the loss: counter::lostOnLink or counter::lostOnPath.
    void setLossCounter(std::string_view name) { m_lossCounter = name; }
    /// Says once a second that the loss is unknown, unless it has been read lately.
    void reportUnreadLoss();

    bool running() const { return m_phase == Phase::Running; }
    /// Runs in a row that broke before a second of traffic had been measured.
    int failures() const { return m_failures; }
    const std::string& lastFailure() const { return m_lastFailure; }
    /// That large messages load the link, or may yet; or why they don't. A sentence.
    std::string loadText() const;

private:
    enum class Phase { Idle, Building, Running };

    void onOpened(Side side, const protocol::TrafficOpened& opened);
    void onLatency(LatencySummary summary);
    void start(Side side);
    void fail(std::string why);
    void tellLoss(End end, std::optional<std::uint64_t> packets);

    Outbox& m_outbox;
    std::string_view m_lossCounter = counter::lostOnPath;
    Phase m_phase = Phase::Idle;
    int m_run = 0;
    TrafficPlan m_plan;
    PerSide<std::optional<protocol::TrafficOpened>> m_opened;
    Instant m_builtAt;
    Instant m_retryAt;
    Instant m_lossUnknownAt;
    int m_failures = 0;
    bool m_loadRefused = false;
    int m_unconfirmedLoads = 0; ///< Seconds in a row.
    int m_otherMembersTried = 0;
    std::string m_lastFailure;
};

} // namespace lt
