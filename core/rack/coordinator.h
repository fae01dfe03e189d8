#pragma once

#include "rack/far_end_reader.h"
#include "rack/traffic_control.h"

namespace lt {

Problem noSuchPortProblem(const std::string& host, const WatchRequest& request);

/// Turns what two probes say into the rack's news, and tells them what to do. Pure: the caller sets
/// the outbox's clock, and delivers what lands in it.
class Coordinator {
public:
    /// Names are as the user gave them; the peer's may be empty.
    Coordinator(Outbox& outbox, PerSide<std::string> names);

    /// As the host's probe last listed them.
    const std::vector<protocol::NodePort>& hostPorts() const { return m_nodes[Side::Host].ports.ports; }
    const std::vector<std::string>& leftOut() const { return m_nodes[Side::Host].ports.leftOut; }
    /// The watched one; null where it isn't there.
    const protocol::NodePort* hostPort() const;

    /// Only after both probes have been tried.
    void watch(WatchRequest request);
    void setTraffic(bool on);
    void setFullLoad(bool on);
    void guardSwitch(bool on);
    bool canInspect() const;
    /// Does nothing while an inspection is under way.
    void inspect();
    /// False where no probe can.
    bool capture();

    /// A probe has started, with these ports and nothing to do.
    void onProbeStarted(Side side, protocol::Ports ports);
    void notePorts(Side side, protocol::Ports ports);
    /// A probe has stopped, or couldn't start.
    void onProbeLost(Side side, const Problem& problem);
    void onReply(Side side, const protocol::Reply& reply);

    /// Nothing more is told after this.
    void fail(const Problem& problem);
    bool failed() const { return m_failed; }

private:
    struct Node {
        std::string name;
        bool present = false;
        std::optional<Problem> absence; ///< Why not, once it has been tried.
        protocol::Ports ports;
        int watchId = 0;
        bool inspecting = false;
    };

    void followReplacedAdapter(const protocol::Ports& before);
    void startWatching();
    void onHostSample(const protocol::Sample& sample);
    void onPeerSample(const protocol::Sample& sample);
    void onInspected(Side side, const PerEnd<PortDetails>& ends);
    void refreshPorts();
    void onCaptured(const protocol::Captured& captured);
    void watchPeer();
    void steerTraffic(PortState state);
    LinkState withPeerAsFarEnd(LinkState link) const;
    void describe();

    std::optional<std::string> whyNoPeer() const;
    Result<PeerRoute> route() const;
    bool betweenSwitches() const;
    bool peerIsFarEnd() const;
    bool countsLoss(const PeerRoute& route) const;
    Ability farAbility(const Ability& hosts) const;
    std::optional<protocol::MarginAccess> farMargin() const;
    Ability witnessAbility() const;
    Ability trafficAbility() const;
    Ability bandwidthAbility(const Ability& traffic) const;

    Outbox& m_outbox;
    PerSide<Node> m_nodes;
    bool m_failed = false;
    Instant m_refreshAt;

    std::optional<WatchRequest> m_request;
    int m_lastWatchId = 0;
    std::optional<FarEndReader> m_far;
    std::optional<protocol::PortName> m_peerWatched; ///< While the peer's port is the far end.
    std::optional<LinkDescription> m_hostsDescription;
    LinkDescription m_peersDescription;
    std::optional<LinkDescription> m_told;
    LinkState m_link; ///< Keeps its far end through a lost query.
    Instant m_linkChangedAt;

    int m_inspectionId = 0;
    PerEnd<PortDetails> m_inspected; ///< So far.
    RawReplies m_captured;           ///< So far.

    bool m_guardWanted = false;
    bool m_trafficWanted = false;
    bool m_fullLoadWanted = false;
    TrafficControl m_traffic;
    bool m_lossExpected = false;
};

} // namespace lt
