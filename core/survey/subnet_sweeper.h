#pragma once

#include "rack/probe_channel.h"
#include "survey/survey_state.h"

namespace lt::survey {

/// Has one node's probe read whole InfiniBand subnets.
class SubnetSweeper final : public Sweeper {
public:
    SubnetSweeper(SurveyState& state, ssh::Channel probe, std::string host);
    ~SubnetSweeper() override;

    Result<> sweep() override;
    Result<> rest() override;

    /// The last sweep failed only since the node's own link is down.
    bool linkDown() const { return m_linkDown; }

private:
    /// Under the state's mutex. False where the reply makes no sense.
    bool take(protocol::SubnetSwept swept);
    /// Fails where the subnet is not the one that the hosts are on.
    Result<> listAbsentHosts();

    SurveyState& m_state;
    std::string m_host;
    ProbeChannel m_probe;
    ssh::Waker m_waker;
    std::vector<std::size_t> m_nodes; ///< The ledger's index for each node of this sweep.
    bool m_linkDown = false;
    bool m_gapsTold = false;
};

} // namespace lt::survey
