#pragma once

#include "latency/sweep_result.h"
#include "rack/node_rack.h"

namespace lt {

/// A sweep as it stands.
struct SweepStatus {
    enum class State { Running, Finished, Failed };

    State state = State::Running;
    std::string progress; ///< "Uploading the probe to node02", "Measuring 64 bytes".
    double fraction = 0;  ///< Of the measuring, from 0 to 1.
    /// Told once. Logging in then waits for Sweep::answerLogin.
    std::optional<news::LoginQuestion> question;
    Problem problem;   ///< Why it failed.
    bool grew = false; ///< The result has changed since the last poll.
};

/// A sweep that runs from the moment it is made. No call waits for the network. Destroying it cancels it.
class Sweep {
public:
    virtual ~Sweep() = default;

    virtual SweepStatus poll() = 0;

    /// What has been measured so far. A failure keeps it.
    virtual SweepResult result() const = 0;

    /// Answers the last question. Any text trusts a host key or confirms; nothing declines.
    virtual void answerLogin(std::optional<std::string> answer) = 0;
};

/// Between two real nodes, over SSH. Whatever goes wrong, a bad request too, comes from poll().
std::unique_ptr<Sweep> startSweep(NodeAccess access, SweepRequest request);

} // namespace lt
