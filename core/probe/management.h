#pragma once

#include "base/clock.h"
#include "base/result.h"
#include "probe/expected_rate.h"
#include "protocol/messages.h"

#include <memory>
#include <variant>

struct ibmad_port;

namespace lt::probe {

inline constexpr std::size_t longestDirectedRoute = 63;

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

/// A Get whose answer isn't waited for.
struct Query {
    enum class Kind { NodeInfo, Description, PortInfo, Errors };
    Kind kind = Kind::NodeInfo;
    Route route; ///< For Errors, a LID.
    int port = 0;
};

/// In the order of the kinds, after nothing for a refusal or a time-out. The readings are the counters that
/// point to trouble, without those at zero.
using Answer = std::variant<std::monostate, NodeInfo, std::string, PortInfo, Readings>;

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

    /// The id with which the answer will come; nothing where it can't be sent. The calls above discard the
    /// answers that are on their way.
    std::optional<std::uint32_t> send(const Query& query) const;
    /// The id of the next answer to come, which it puts in `answer`.
    std::optional<std::uint32_t> receive(Answer& answer, Milliseconds patience) const;

    /// What counters() gives when nothing answers.
    static Readings unreadCounters(CounterOptions options);

private:
    explicit Management(ibmad_port* port);

    std::unique_ptr<ibmad_port, void (*)(ibmad_port*)> m_port;
};

} // namespace lt::probe
