#pragma once

#include "rack/launch.h"
#include "rack/rack.h"

#include <deque>

namespace lt {

/// Runs tools on a node's session, beside its probe. It belongs to that session's thread, and never
/// waits for a tool. Whatever is running when it goes is ended by the node.
class ToolRunner {
public:
    /// `root` is for the tools that want it.
    ToolRunner(ssh::Session& session, NodeLaunch::Rights root) : m_session(session), m_root(root) {}

    /// Takes on `requests` and returns the tools that have ended. Unless idle, call it several times a
    /// second.
    std::vector<news::ToolRan> advance(std::vector<ToolRequest> requests);
    bool idle() const { return m_waiting.empty() && m_running.empty(); }

    /// Gives up on every tool, running or waiting.
    std::vector<news::ToolRan> abandon(const std::string& why);

private:
    struct Running {
        NodeLaunch launch;
        std::string unsent; ///< The script, until the launch is over.
        Seconds limit;
        news::ToolRan ran;
        Instant deadline;
        Instant heartbeatAt;

        Result<> advanceLaunch();
        bool collect();
        void cutShort(std::string why);
    };

    Result<Running> start(const ToolRequest& request);

    ssh::Session& m_session;
    NodeLaunch::Rights m_root;
    std::deque<ToolRequest> m_waiting;
    std::vector<Running> m_running;
};

} // namespace lt
