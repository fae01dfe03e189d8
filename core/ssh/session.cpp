#include "ssh/session.h"

#include "ssh/dialler.h"
#include "ssh/stream.h"

namespace lt::ssh {

Result<Session> Session::open(const std::string& host, const std::filesystem::path& configFile,
                              Prompter& prompter, const Cancellation& cancellation)
{
    Session session;
    session.m_caller = std::make_shared<Caller>(Caller{host, cancellation});
    session.m_configFile = configFile;
    session.m_prompter = &prompter;
    return dial(*session.m_caller, configFile, prompter).map([&](LoginPool::Lease connection) {
        session.m_connection = std::move(connection);
        return std::move(session);
    });
}

Result<std::unique_ptr<Stream>> Session::execute(const std::string& command, Milliseconds timeout)
{
    std::vector<LoginPool::Lease> full;
    for (bool again = false;; again = !again) {
        auto stream = std::make_unique<Stream>(m_connection, m_caller);
        const auto started = stream->execute(command, Deadline(timeout));
        if (!started)
            return failure(started.error());
        if (*started)
            return stream;
        // sshd frees the place of a command that has just ended only once it has answered what came with
        // that.
        if (!again)
            continue;
        full.push_back(m_connection);
        auto further = dial(*m_caller, m_configFile, *m_prompter, full);
        if (!further)
            return failure(further.error());
        m_connection = std::move(*further);
    }
}

Result<CommandResult> Session::run(const std::string& command, std::string_view input, Milliseconds timeout)
{
    const auto started = execute(command, timeout);
    if (!started)
        return failure(started.error());
    auto& stream = **started;
    const Deadline deadline(timeout);
    // A command that ends without reading its input is judged by its status.
    if (const auto sent = stream.send(input, deadline); !sent)
        return failure(sent.error());
    stream.closeInput();
    return stream.wait(deadline).and_then([&](int status) {
        return stream.read(deadline).and_then([&](std::optional<std::string> out) {
            // A second read tells whether some was lost.
            return stream.read(deadline).map([&](const auto&) {
                return CommandResult{status, std::move(out).value_or(""), stream.errors()};
            });
        });
    });
}

Result<Channel> Session::start(const std::string& command, Milliseconds timeout)
{
    auto stream = execute(command, timeout);
    if (!stream)
        return failure(stream.error());
    return Channel(std::move(*stream));
}

void Session::limitSilence(Milliseconds longest)
{
    constexpr int unanswered = 4;
    m_caller->patience = {longest / (unanswered + 1), unanswered};
}

const std::string& Session::host() const
{
    return m_caller->host;
}

} // namespace lt::ssh
