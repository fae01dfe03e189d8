#pragma once

#include "link/expected_rate.h"
#include "probe/datagram_port.h"

#include <variant>

namespace lt::probe {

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

/// What nodes say of themselves in management datagrams, as values.
class Management {
public:
    static Result<Management> open(const protocol::PortName& port);

    std::optional<NodeInfo> nodeInfo(const Route& route) const;
    std::optional<std::string> nodeName(const Route& route) const;
    std::optional<PortInfo> portInfo(const Route& route, int port) const;
    std::optional<CounterOptions> counterOptions(int lid) const;
    /// Without values where the query fails.
    Readings counters(int lid, int port, CounterOptions options) const;

    /// Sends now what nodeInfo() or counters() will ask in a moment, so that the round trips overlap.
    void askAheadForNodeInfo(const Route& route) const;
    void askAheadForCounters(int lid, int port, CounterOptions options) const;
    /// Ends that moment.
    void discardAhead() const { m_port->discardAhead(); }

    /// The id with which the answer will come; nothing where it can't be sent. The calls above discard the
    /// answers that are on their way.
    std::optional<std::uint32_t> send(const Query& query) const;
    /// The id of the next answer to come, which it puts in `answer`.
    std::optional<std::uint32_t> receive(Answer& answer, Milliseconds patience) const;

    /// What counters() gives when nothing answers.
    static Readings unreadCounters(CounterOptions options);

private:
    explicit Management(DatagramPort port) : m_port(std::make_unique<DatagramPort>(std::move(port))) {}

    std::unique_ptr<DatagramPort> m_port;
};

} // namespace lt::probe
