#include "ssh/session.h"

#include "ssh/login.h"
#include "ssh/stream.h"
#include "ssh/tunnel.h"

namespace lt::ssh {
namespace {

constexpr int mostJumps = 8;

/// Reaches a host, by way of its jump hosts.
class Dialler {
public:
    Dialler(const Options& options, Prompter& prompter, const Cancellation& cancellation)
        : m_options(options), m_prompter(prompter), m_cancellation(cancellation)
    {
    }

    Result<std::shared_ptr<Connection>> reach(const Destination& destination)
    {
        if (const auto valid = checkHostName(destination.host); !valid)
            return failure(valid.error());
        return resolveSettings(destination, m_options.configFile, m_cancellation)
            .and_then([&](const Settings& settings) { return connect(destination.host, settings); })
            .map_error(
                [&](const Problem& problem) { return problemOf(destination.host, problem, m_cancellation); });
    }

private:
    Result<std::shared_ptr<Connection>> connect(const std::string& host, const Settings& settings)
    {
        auto transport = transportFor(settings);
        if (!transport)
            return failure(transport.error());
        auto connection = std::make_shared<Connection>(host, std::move(*transport), m_cancellation);
        const auto loggedIn =
            VerifiedHost::verify(*connection, settings, m_prompter).and_then([&](const auto& verified) {
                return logIn(verified, settings, m_prompter);
            });
        if (!loggedIn)
            return failure(loggedIn.error());
        connection->watchForSilence(settings.aliveInterval, settings.aliveCountMax);
        return connection;
    }

    Result<Transport> transportFor(const Settings& settings)
    {
        if (!settings.proxyCommand.empty())
            return startProxyCommand(settings.proxyCommand);
        if (settings.proxyJump.empty())
            return connectDirectly(settings, m_cancellation);
        if (++m_jumps > mostJumps)
            return badInput("the ProxyJump lines go round in a circle.",
                            "Give the first jump host \"ProxyJump none\".");
        return reach(lastJumpHost(settings.proxyJump))
            .and_then([&](std::shared_ptr<Connection> jumpHost) {
                return tunnelThrough(std::move(jumpHost), settings);
            })
            .map_error([](Problem problem) {
                problem.cause = "jump host " + problem.cause;
                return problem;
            });
    }

    const Options& m_options;
    Prompter& m_prompter;
    const Cancellation& m_cancellation;
    int m_jumps = 0;
};

} // namespace

Result<Session> Session::open(const std::string& host, const Options& options, Prompter& prompter,
                              const Cancellation& cancellation)
{
    auto connection = Dialler(options, prompter, cancellation).reach({host});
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
    return stream.wait(deadline).map([&](int status) {
        return CommandResult{status, stream.takeOutput(), stream.errors(), stream.overflowed()};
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
