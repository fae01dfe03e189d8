#pragma once

#include "probe/local_port.h"
#include "probe/subnet_walk.h"

#include <set>

namespace lt::probe {

/// Walks each subnet that the node is on, and tells every link as soon as both its ends are read.
class SubnetSweep {
public:
    /// `ports` must not be refreshed while the sweep lives.
    SubnetSweep(const protocol::SweepSubnet& request, LocalPorts& ports, Send send);

    /// Works for a moment. True once the last reply is sent.
    bool advance();

private:
    struct Progress {
        bool settled = false;
        std::optional<int> told; ///< Its number in the replies.
        std::set<int> portsTold;
        std::optional<LinkRate> bestLink; ///< Of a switch.
    };

    bool beginNextSubnet();
    void tellSettled();
    void tellLink(std::size_t node, int port);
    protocol::SweptEnd tellEnd(std::size_t node, int port);
    void judgeRate(protocol::SweptLink& link, const PerEnd<std::size_t>& nodes,
                   const PerEnd<PortRates>& rates);
    void flush();

    SubnetWalk::Depth m_depth;
    LocalPorts& m_ports;
    Send m_send;
    std::size_t m_nextPort = 0;
    std::set<std::pair<std::string, int>> m_adapterPortsSeen;
    std::optional<SubnetWalk> m_walk;
    std::vector<Progress> m_progress; ///< One for each of the walk's nodes.
    std::uint64_t m_earlierDatagrams = 0;
    int m_nodesTold = 0;
    std::string m_obstacle = "The node has no InfiniBand port.";
    std::vector<std::string> m_gaps;
    protocol::SubnetSwept m_reply;
    Clock::time_point m_flushedAt = Clock::now();
};

} // namespace lt::probe
