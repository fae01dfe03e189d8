#pragma once

#include "ssh/channel.h"
#include "ssh/interrupt.h"
#include "ssh/prompter.h"

#include <filesystem>

namespace lt::ssh {

class Connection;

struct CommandResult {
    int status = 0; ///< As Channel::wait gives it.
    std::string out;
    std::string err; ///< The last 64 KiB.
};

/// A verified, logged-in connection to one node. Calls block. The session and its channels belong to
/// one thread; others reach it only through a Cancellation or a Waker.
class Session {
public:
    /// `host` is a name, user@name or an ssh_config alias. `configFile` is as for `ssh -F`, or empty for the
    /// user's own. `prompter` is asked only during this call; `cancellation` ends this call and, later, the
    /// session. All sessions of the program share one login at each jump host.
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

    /// From now on the node counts as dead after this long a silence, whatever the configuration says.
    /// Not for while much is being sent, since the questions that break a silence queue behind that.
    void limitSilence(Milliseconds longest);

    /// As it was given to open().
    const std::string& host() const;

private:
    explicit Session(std::shared_ptr<Connection> connection) : m_connection(std::move(connection)) {}

    std::shared_ptr<Connection> m_connection;
};

} // namespace lt::ssh
