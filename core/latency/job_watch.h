#pragma once

#include "base/clock.h"
#include "nodetools/workload.h"
#include "ssh/session.h"

#include <functional>

namespace lt {

/// Keeps a sweep's traffic away from the jobs on one of its nodes.
class JobWatch {
public:
    JobWatch(ssh::Session& session, std::string node) : m_session(session), m_node(std::move(node)) {}

    /// Waits for the scheduler. Fails where it shows jobs or doesn't answer, and `agrees` says no to that
    /// sentence.
    Result<> start(const std::function<bool(const std::string& finding)>& agrees);

    /// Looks again now and then, without waiting for the scheduler. Fails once another job has started.
    Result<> poll();

private:
    ssh::Session& m_session;
    std::string m_node;
    tools::Workload m_agreed;
    Instant m_askAt;
    std::optional<ssh::Channel> m_asking;
    std::string m_output;
};

} // namespace lt
