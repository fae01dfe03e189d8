#pragma once

#include "nodetools/shell.h"
#include "rack/launch.h"

namespace lt {

/// What a node's shell is asked to do at one go.
struct ShellJob {
    enum class Kind { Run, KeepRunning, StopRunning };
    Kind kind = Kind::Run;
    std::vector<std::string> lines; ///< One answer comes for each.
};

/// The conversation with one POSIX sh on a node. All that it has started ends with its input, or
/// when collect() has not been called for 10 s.
class ShellChannel {
public:
    using Answers = std::vector<tools::Printed>;

    static Result<ShellChannel> open(ssh::Session& session, NodeLaunch::Rights rights);

    /// The shell has answered, so the login runs commands.
    bool greeted() const { return m_greeted; }
    /// It has yet to greet, or to finish a job.
    bool busy() const { return m_awaited > 0; }
    /// How long it has had nothing to do.
    Milliseconds idleFor() const { return busy() ? Milliseconds(0) : steadyNow() - m_answeredAt; }

    /// Only while not busy. For KeepRunning, the status is that of a run that has ended.
    Result<> begin(const ShellJob& job);

    /// Waits for output, or until woken. Gives a job's answers once all are there. A failure is final.
    Result<std::optional<Answers>> collect(Milliseconds patience, const ssh::Waker* waker);

    /// Ends the shell's input, and gives it a moment to exit.
    void finish();

private:
    ShellChannel(NodeLaunch launch, std::string host);

    Result<> send(const std::string& script, std::size_t answers, Seconds patience);
    Result<> advanceLaunch(Milliseconds patience);
    void takeAnswers();
    Problem exitProblem();

    NodeLaunch m_launch;
    bool m_launched = false;
    std::string m_host;
    std::string m_mark; ///< Follows each answer. Random, so that no tool's output holds it.
    std::string m_unread;
    Answers m_answers;
    std::size_t m_awaited = 1;
    Seconds m_patience{};
    Instant m_answeredAt;
    Instant m_fedAt;
    bool m_greeted = false;
};

} // namespace lt
