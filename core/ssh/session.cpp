#include "ssh/session.h"

#include "ssh/dialler.h"
#include "ssh/stream.h"

namespace lt::ssh {

Result<Session> Session::open(const std::string& host, const std::filesystem::path& configFile,
                              Prompter& prompter, const Cancellation& cancellation)
{
    auto connection = dial(host, configFile, prompter, cancellation);
    if (!connection)
        return failure(connection.error());
    return Session(std::move(*connection));
}

Result<CommandResult> Session::run(const std::string& command, std::string_view input, Milliseconds timeout)
{
    const Deadline deadline(timeout);
    const auto started = Stream::execute(m_connection, command, deadline);
    if (!started)
        return failure(started.error());
    auto& stream = **started;
    // A command that ends without reading its input is judged by its status.
    if (const auto sent = stream.send(input, deadline); !sent)
        return failure(sent.error());
    stream.closeInput();
    return stream.wait(deadline).and_then([&](int status) -> Result<CommandResult> {
        if (stream.overflowed())
            return stream.overflowFailure();
        return CommandResult{status, stream.takeOutput(), stream.errors()};
    });
}

Result<Channel> Session::start(const std::string& command, Milliseconds timeout)
{
    auto stream = Stream::execute(m_connection, command, Deadline(timeout));
    if (!stream)
        return failure(stream.error());
    return Channel(std::move(*stream));
}

void Session::limitSilence(Milliseconds longest)
{
    constexpr int unanswered = 4;
    m_connection->watchForSilence(longest / (unanswered + 1), unanswered);
}

const std::string& Session::host() const
{
    return m_connection->host();
}

} // namespace lt::ssh
