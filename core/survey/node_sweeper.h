#pragma once

#include "survey/logins.h"

namespace lt::survey {

/// Past this, ClusterShell does the fan-out.
inline constexpr std::size_t mostDirectHosts = 48;

/// Reads each host's own ports with its own tools: by a login to each, or through ClusterShell.
class NodeSweeper final : public Sweeper {
public:
    /// `first` is the head node, or else one more host, which is already logged in to.
    NodeSweeper(SurveyState& state, std::vector<std::string> hosts, Login first, std::string script);

    Result<> sweep() override;
    Result<> rest() override;

private:
    void readDirectly();
    Result<std::string> runOn(const std::string& host, std::unique_ptr<NodeLogin>& node);
    void take(const std::string& host, const Result<std::string>& output);

    SurveyState& m_state;
    std::vector<std::string> m_hosts; ///< Those that have answered every sweep so far.
    std::string m_script;
    std::unique_ptr<NodeLogin> m_head;
    std::map<std::string, std::unique_ptr<NodeLogin>> m_logins;

    // Of the present sweep, under the state's mutex.
    std::vector<std::string> m_answered;
    std::size_t m_finished = 0;
    std::optional<Problem> m_firstProblem;
};

} // namespace lt::survey
