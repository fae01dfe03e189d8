#pragma once

#include "base/result.h"
#include "probe/expected_rate.h"
#include "protocol/messages.h"

#include <memory>

struct ibmad_port;

namespace lt::probe {

/// The way to a node: by its LID, or else out of each of `hops` in turn. With neither, this adapter.
struct Route {
    int lid = 0;
    std::vector<int> hops;
};

struct NodeInfo {
    std::string guid;
    bool isSwitch = false;
    int portCount = 0;
    int entryPort = 0; ///< Where the query came in. Meaningful on a directed route only.

    bool operator==(const NodeInfo&) const = default;
};

struct PortInfo {
    PortState state = PortState::Unknown;
    bool polling = false; ///< Enabled, and looking for a partner.
    std::optional<int> lid;
    std::optional<LinkRate> rate;
    PortRates rates;
};

/// The optional counters that a node offers.
struct CounterOptions {
    bool wideTraffic = false;
    bool transmitWait = false;
};

/// Sends management datagrams from one InfiniBand port: only ever Get. Every query gives up quickly.
/// One thread must own all instances.
class Management {
public:
    static Result<Management> open(const protocol::PortName& port);

    std::optional<NodeInfo> nodeInfo(const Route& route) const;
    std::optional<std::string> nodeName(const Route& route) const;
    std::optional<PortInfo> portInfo(const Route& route, int port) const;
    std::optional<CounterOptions> counterOptions(int lid) const;
    /// Without values where the query fails.
    Readings counters(int lid, int port, CounterOptions options) const;

    /// What counters() gives when nothing answers.
    static Readings unreadCounters(CounterOptions options);

private:
    explicit Management(ibmad_port* port);

    std::unique_ptr<ibmad_port, void (*)(ibmad_port*)> m_port;
};

} // namespace lt::probe
