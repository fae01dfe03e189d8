#pragma once

#include "rack/rack.h"
#include "ssh/session.h"

#include <deque>

namespace lt {

/// Runs tools on a node's session, beside its probe. It belongs to that session's thread, and never
/// waits for a tool. Whatever is running when it goes is ended by the node.
class ToolRunner {
public:
    explicit ToolRunner(ssh::Session& session) : m_session(session) {}

    /// Takes on `requests` and returns the tools that have ended. Call it several times a second.
    std::vector<news::ToolRan> advance(std::vector<ToolRequest> requests);

    /// Gives up on every tool, running or waiting.
    std::vector<news::ToolRan> abandon(const std::string& why);

private:
    struct Running {
        ssh::Channel channel;
        Seconds limit;
        Instant deadline;
        news::ToolRan ran;

        bool collect();
        void cutShort(std::string why);
    };

    Result<Running> start(const ToolRequest& request);

    ssh::Session& m_session;
    std::deque<ToolRequest> m_waiting;
    std::vector<Running> m_running;
};

} // namespace lt
