#pragma once

#include "ssh/session.h"

#include <vector>

namespace lt {

/// A program for a node, and the first thing that it prints.
struct NodeProgram {
    std::vector<std::string> words;
    std::string greeting;
};

/// What a script of scriptProgram() prints on both its outputs before it begins.
inline constexpr std::string_view scriptGreeting = "linktriage-ready\n";

/// `script` is one line without "!", so that it also gets through a login shell of the csh family.
NodeProgram scriptProgram(std::string_view script, const std::vector<std::string>& arguments = {});

/// What has been learnt about sudo on one node.
class Sudo {
public:
    Sudo() = default;
    Sudo(const Sudo&) = delete;
    Sudo& operator=(const Sudo&) = delete;
    ~Sudo() { forgetPassword(); }

    /// A program that was insisted on has been turned down.
    bool failed() const { return m_failed; }

private:
    friend class NodeLaunch;

    void forgetPassword();

    /// Without a terminal sudo asks anew for each program.
    std::optional<std::string> m_password;
    bool m_failed = false;
    bool m_onlyProbe = false; ///< Some other program has had to run as the user.
};

/// A program on its way up, past whatever the login prints and past sudo. Nothing but the password is
/// written to it until it has greeted, and the password only in answer to sudo's prompt.
class NodeLaunch {
public:
    struct Rights {
        Sudo* sudo = nullptr; ///< Null runs it as the user who logged in.
        /// Asks for sudo's password. Without one, a program that sudo won't run is run as the user.
        ssh::Prompter* prompter = nullptr;
    };

    static Result<NodeLaunch> begin(ssh::Session& session, NodeProgram program, Rights rights,
                                    Seconds patience);

    /// Waits for `moment` at most. True once the program has greeted, or has ended by itself.
    Result<bool> advance(Milliseconds moment);

    /// Advances until then.
    Result<> awaitGreeting();

    /// Once it has greeted, its output goes on after the greeting.
    ssh::Channel& channel() { return *m_channel; }

    /// After a greeting: waits for another one, of a program that this one starts.
    void expect(std::string greeting);

private:
    NodeLaunch(ssh::Session& session, NodeProgram program, Rights rights, Seconds patience);

    Result<> start();
    bool takeGreeting(std::string_view bytes);
    Result<> answerSudo();
    Result<> onRefusal(Problem problem);

    ssh::Session* m_session;
    NodeProgram m_program;
    Rights m_rights;
    Seconds m_patience;
    Instant m_deadline;
    std::optional<ssh::Channel> m_channel;
    std::string m_heard;
    std::size_t m_promptsAnswered = 0;
};

/// The last line of a command's standard error, short and printable.
std::string lastComplaint(std::string_view errors);

/// The problem of a login that ended with `status` instead of running a command.
Problem noShellProblem(const std::string& host, int status, std::string_view errors);

Problem silenceProblem(const std::string& host, Seconds length);

/// "status 1", or "status 1: " and what was said.
std::string statusText(int status, const std::string& said);

} // namespace lt
