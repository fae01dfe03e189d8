#pragma once

#include "probe/local_port.h"
#include "probe/switch_scan.h"

namespace lt::probe {

/// Reads another link's far end through whichever local port reaches it.
class Witness {
public:
    Witness(Endpoint target, bool guard, LocalPorts& ports, Send send);

    /// Reads counters through one port at most, and never `watched`, whose cable is the suspect.
    void sample(const std::optional<protocol::PortName>& watched);
    /// Through the port that last reached the target.
    PortDetails inspect();

private:
    bool readThrough(LocalPort& port);
    void guardThrough(const protocol::PortName& watched);
    std::vector<SwitchPort> scanThrough(const Management& management);

    Endpoint m_target;
    bool m_guard;
    LocalPorts& m_ports;
    Send m_send;
    CounterQuery m_query;
    std::size_t m_candidate = 0;
    Clock::time_point m_keepCandidateUntil;
    Clock::time_point m_restUntil;
    std::optional<SwitchScan> m_scan;
    std::vector<SwitchPort> m_scanned;
    Clock::time_point m_scanAt;
};

} // namespace lt::probe
