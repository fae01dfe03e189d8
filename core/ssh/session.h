#pragma once

#include "ssh/channel.h"
#include "ssh/interrupt.h"
#include "ssh/prompter.h"

#include <filesystem>

namespace lt::ssh {

struct Caller;
class SharedConnection;

struct CommandResult {
    int status = 0; ///< As Channel::wait gives it.
    std::string out;
    std::string err; ///< The last 64 KiB.
};

/// One user's way to a node. Calls block. The session and its channels belong to one thread; others reach it
/// only through a Cancellation or a Waker. All sessions of the program that go to the same account by the
/// same route and settings share one verified login, which stays for a few minutes after the last.
class Session {
public:
    /// `host` is a name, user@name or an ssh_config alias. `configFile` is as for `ssh -F`, or empty for the
    /// user's own. `prompter` must outlive the session: run() and start() log in once more where sshd allows
    /// no more commands on a connection. `cancellation` ends this call and, later, the session, but no other.
    static Result<Session> open(const std::string& host, const std::filesystem::path& configFile,
                                Prompter& prompter, const Cancellation& cancellation = {});

    Session(Session&&) = default;
    Session& operator=(Session&&) = default;

    /// Runs a command in the node's login shell. A status other than 0 is no failure, but over 32 MiB of
    /// output is. After a time-out the session is still usable, and the command may still be running.
    Result<CommandResult> run(const std::string& command, std::string_view input = {},
                              Milliseconds timeout = Seconds(60));

    /// Starts a command that goes on beside other calls.
    Result<Channel> start(const std::string& command, Milliseconds timeout = Seconds(60));

    /// From now on this session's calls fail after this long a silence, whatever the configuration says.
    /// Not for while much is being sent, since the questions that break a silence queue behind that.
    void limitSilence(Milliseconds longest);

    /// As it was given to open().
    const std::string& host() const;

private:
    Session() = default;
    Result<std::unique_ptr<Stream>> execute(const std::string& command, Milliseconds timeout);

    std::shared_ptr<Caller> m_caller;
    std::filesystem::path m_configFile;
    Prompter* m_prompter = nullptr;
    std::shared_ptr<SharedConnection> m_connection; ///< The one that last had room.
};

} // namespace lt::ssh
