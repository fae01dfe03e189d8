#pragma once

#include "probe/remote_port.h"
#include "probe/switch_scan.h"

namespace lt::probe {

/// Samples one port and its far end, and describes the link whenever it changes.
class Watcher {
public:
    /// With `remote`, the port is that switch's.
    Watcher(int id, protocol::PortName port, LocalPorts& ports, std::optional<RemotePort> remote, Send send);

    const protocol::PortName& port() const { return m_port; }
    void setReadFarEnd(bool on) { m_readFarEnd = on; }
    void sample();
    PerEnd<PortDetails> inspect();

private:
    WatchedPort* watched();
    void sampleMissingPort();
    std::optional<Endpoint> findFarEnd(const WatchedPort& port, PortState state);
    protocol::EndReadings readFarEnd(const WatchedPort& port, const Endpoint& farEnd, PortState state);
    void follow(const WatchedPort& port, const LinkState& link);
    void survey(const WatchedPort& port, const Endpoint& farEnd);
    Ability farAbility(const WatchedPort& port) const;
    protocol::MarginAccess farMargin(const WatchedPort& port, const Ability& farCounters) const;
    void describe(LinkDescription description);

    int m_id;
    protocol::PortName m_port;
    LocalPorts& m_ports;
    std::optional<RemotePort> m_remote;
    Send m_send;
    bool m_readFarEnd = true;
    Clock::time_point m_slowWorkBy; ///< In the sample under way.

    FarEndFinder m_finder;
    int m_failedFinds = 0;
    CounterQuery m_farQuery;
    int m_failedReads = 0;

    LinkState m_link; ///< As last followed.
    Clock::time_point m_changedAt;
    Clock::time_point m_surveyAt;
    bool m_surveyed = false; ///< Since the last change.
    std::optional<SwitchScan> m_scan;
    Endpoint m_surveyedEnd; ///< What the next two are about. They outlast a drop of the link.
    std::vector<SwitchPort> m_switchPorts;
    RateExpectation m_expectation;

    Ability m_nearAbility;
    std::optional<LinkDescription> m_described;
};

} // namespace lt::probe
