#pragma once

#include "probe/basics.h"
#include "probe/management.h"

#include "probe/margin_steps.h"
#include <deque>
#include <map>
#include <unordered_map>

namespace lt::probe {

/// Discovers the subnet behind one local port by directed routes, and reads its counters by LID, with
/// several datagrams on their way at once.
class SubnetWalk {
public:
    static constexpr std::size_t mostInFlight = 32;
    /// Subnet queries have no flow control, and a switch drops and counts those that it has no room for.
    /// OpenSM keeps as many on their way.
    static constexpr int mostSubnetQueriesInFlight = 4;
    static constexpr int mostInFlightToOneNode = 4;

    struct Port {
        std::optional<PortInfo> info;
        std::optional<Readings> errors;
        std::optional<std::size_t> peer; ///< The node at the other end.
        int peerPort = 0;
        MarginSteps margin;
    };

    /// A switch, or one port of an adapter. The first is the local port.
    struct Node {
        NodeInfo info;
        std::string description;
        std::map<int, Port> ports; ///< By number, from 1.
        CounterOptions counters;
    };

    enum class Depth { Topology, Counters, Margin };

    /// `management` must outlive the walk, and send nothing else meanwhile.
    SubnetWalk(const Management& management, Depth depth);

    /// Works until about then. True once nothing is left to ask.
    bool advance(Clock::time_point until);

    const std::deque<Node>& nodes() const { return m_nodes; }
    /// The nodes of which all has become known since the last call, but for links that are found from their
    /// other end.
    std::vector<std::size_t> takeSettled();
    std::uint64_t datagrams() const { return m_datagrams; }

private:
    /// From Errors on, they go by LID.
    enum class Ask { Neighbour, Description, PortInfo, Partitions, Errors, Echo, CounterOptions, Margin };
    /// Each begins when all of the last is answered. An agent that a key may protect first gets one Get.
    enum class Stage { OwnPort, Topology, CounterOptions, Echoes, Errors, FirstRegister, Last };
    struct Task {
        Ask kind = Ask::Neighbour;
        int port = 0;
        int attempt = 0;
    };
    /// How one node is reached, and what it has yet to answer.
    struct Visit {
        std::vector<int> hops;
        std::vector<int> otherHops; ///< For every second attempt, in case the first way is the bad link.
        int lid = 0;
        std::deque<Task> tasks;
        int inFlight = 0;
        bool ready = false;
        int unansweredInfos = 0; ///< In a row; and so for the counters.
        int unansweredCounters = 0;
        Stage stage = Stage::OwnPort;
        bool heard = false; ///< From the agent that was last begun with.
        bool lossy = false; ///< A datagram was lost on the way, so silence is no refusal.
        bool knowsFec = false;
        bool knowsXdr = false;
        protocol::PartitionKeys partitions;
    };
    struct Flight {
        std::size_t node = 0;
        Task task;
        std::vector<int> hops;
        Clock::time_point sentAt;
        bool subnetQuery = false;
    };

    std::size_t discover(const NodeInfo& info, const std::vector<int>& hops);
    void sendMore();
    bool pointless(std::size_t node, const Task& task) const;
    std::optional<Get> getFor(std::size_t node, const Task& task) const;
    void send(std::size_t node, const Task& task, Get get);
    void land(const Arrival& arrival);
    void takeAnswer(const Flight& flight, const AttributeBytes& answer);
    void takePortInfo(std::size_t node, int port, const PortInfo& info);
    void takeNeighbour(const Flight& flight, const NodeInfo& info);
    void beginNextStage(std::size_t node);
    void askForMargins(std::size_t node, MarginSteps::Way way, std::size_t most = 255);
    void review(std::size_t node);

    const Management& m_management;
    Depth m_depth;
    protocol::PartitionKeys m_ownPartitions; ///< Empty where every node can be reached without them.
    std::deque<Node> m_nodes;
    std::deque<Visit> m_visits;
    std::unordered_map<std::string, std::size_t> m_known;
    std::deque<std::size_t> m_ready;
    std::map<std::uint32_t, Flight> m_flights; ///< The oldest first.
    int m_subnetQueriesInFlight = 0;
    std::vector<std::size_t> m_settled;
    std::uint64_t m_datagrams = 0;
};

} // namespace lt::probe
