#pragma once

#include "link/interval.h"

#include <deque>
#include <unordered_map>

namespace lt::survey {

/// A switch, or one adapter of a host.
struct Node {
    std::string name;
    std::string device; ///< "mlx5_0"; empty on a switch, and where it isn't known.
    std::string guid;   ///< Empty where it has none.
    bool isSwitch = false;
    int portCount = 0; ///< Of a switch that has been asked.
};

struct Place {
    std::size_t node = 0; ///< Its index among the nodes.
    int port = 0;
    std::string label; ///< As printed on the switch, where that isn't the number.
};

/// What a port's error correction has counted since it was cleared.
struct MarginSeen {
    Readings counters; ///< Empty where it wasn't read. A bin that is left out stands at zero.
    std::string fec;   ///< The histogram's code. Where it is empty, RS(544)'s limits apply.
};

/// One end of a link, as one sweep found it.
struct EndSeen {
    Place place;
    /// How it was read; empty where it wasn't tried. Readings of two origins give no rise.
    std::string origin;
    std::optional<Readings> counters; ///< Nothing where reading failed. One that is left out stands at zero.
    MarginSeen margin;
};

struct LinkSeen {
    Fabric fabric = Fabric::InfiniBand;
    EndSeen a;
    std::optional<EndSeen> b;
    PortState state = PortState::Unknown;
    std::optional<LinkRate> rate;
    std::optional<LinkRate> expectedRate;
    bool rateLimited = false; ///< By an end's own settings.
};

using Counts = std::map<std::string, std::uint64_t, std::less<>>;

/// What all sweeps so far have shown. Pure.
class Ledger {
public:
    struct Port {
        Place place;
        std::optional<std::size_t> link; ///< The one it was last seen on.
        std::string origin;              ///< Empty where it has never been tried.
        Readings latest;
        Rises rises;
        int timesRead = 0;
        bool unread = false;              ///< The last try failed.
        bool cleared = false;             ///< Some interval's errors can't be told.
        MarginSeen margin;                ///< The last that was read.
        std::optional<Rises> marginRises; ///< Nothing until two readings have told a rise.
    };

    struct Link {
        Fabric fabric = Fabric::InfiniBand;
        std::size_t a = 0; ///< Indexes among the ports.
        std::optional<std::size_t> b;
        PortState state = PortState::Unknown;
        std::optional<LinkRate> rate;
        std::optional<LinkRate> expectedRate; ///< Or the best that it has been seen at.
        bool rateLimited = false;
        bool wasUp = false;
        bool merged = false; ///< It was a lone port, which has since turned out to be part of another link.
        int lastSweep = 0;
    };

    /// The index of the node with this GUID, or else with this name and device. It is added if it is new.
    std::size_t nodeFor(Node node);
    void add(LinkSeen seen);
    void endSweep() { ++m_sweepsDone; }

    int sweepsDone() const { return m_sweepsDone; }
    const std::vector<Node>& nodes() const { return m_nodes; }
    const std::deque<Port>& ports() const { return m_ports; }
    const std::vector<Link>& links() const { return m_links; }

private:
    std::size_t portFor(const Place& place);
    std::size_t linkFor(std::size_t a, std::optional<std::size_t> b);
    static void read(Port& port, EndSeen seen);
    static void readMargin(Port& port, MarginSeen seen);

    std::vector<Node> m_nodes;
    std::deque<Port> m_ports;
    std::vector<Link> m_links;
    std::unordered_map<std::string, std::size_t> m_nodeByKey;
    std::unordered_map<std::uint64_t, std::size_t> m_portByPlace;
    int m_sweepsDone = 0;
};

} // namespace lt::survey
