#pragma once

#include "ssh/session.h"

#include <vector>

namespace lt::sharing {

/// One POSIX sh on the sharing host, kept open so that a login's start-up files run only once.
class RemoteShell {
public:
    /// Starts the shell and teaches it `functions`.
    static Result<RemoteShell> open(ssh::Session& session, std::string_view functions);

    /// Calls a function, and gives what it printed. Status 2 means that trying again won't help: the
    /// function has then called `refuse` (see refusals.h), and the problem is bad input.
    Result<std::string> call(std::string_view function, const std::vector<std::string_view>& arguments = {});

    /// Waits until woken, at most for `time`, and meanwhile looks after the connection.
    Result<> rest(Milliseconds time, const ssh::Waker& waker);

private:
    RemoteShell(ssh::Channel channel, std::string host);

    Result<std::string> answer(Seconds timeout);

    ssh::Channel m_channel;
    std::string m_host;
    std::string m_mark; ///< Follows each answer. Random, so that no file's content holds it.
};

} // namespace lt::sharing
