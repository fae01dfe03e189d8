#include "ssh/dialler.h"

#include "base/i18n.h"
#include "ssh/jump_host.h"
#include "ssh/login.h"

#include <fmt/format.h>

#include <condition_variable>
#include <map>

namespace lt::ssh {

namespace {

/// Logins at jump hosts, which the sessions of any thread share.
class JumpHosts {
public:
    using Found = Result<std::shared_ptr<JumpHost>>;

    /// The login that `route` names, unless that is `stale`. Of all threads that find none, one calls
    /// `logIn`, and the others share its outcome, so that the user is asked once.
    Found find(const std::string& route, const std::shared_ptr<JumpHost>& stale,
               const std::function<Found()>& logIn, const Cancellation& cancellation)
    {
        std::unique_lock lock(m_mutex);
        Entry& entry = m_entries[route];
        const int failuresBefore = entry.failures;
        while (entry.loggingIn && entry.failures == failuresBefore && !cancellation.cancelled())
            m_changed.wait_for(lock, Milliseconds(50));
        if (entry.login && entry.login != stale)
            return entry.login;
        if (entry.failures != failuresBefore || cancellation.cancelled())
            return failure(entry.lastFailure);

        entry.loggingIn = true;
        lock.unlock();
        auto found = logIn();
        lock.lock();
        entry.loggingIn = false;
        // After a failure the stale one stays: its connection may yet come back with the network.
        if (found) {
            entry.login = *found;
        } else if (!cancellation.cancelled()) {
            entry.lastFailure = found.error();
            ++entry.failures;
        }
        m_changed.notify_all();
        return found;
    }

private:
    struct Entry {
        std::shared_ptr<JumpHost> login;
        bool loggingIn = false;
        int failures = 0;
        Problem lastFailure;
    };

    std::mutex m_mutex;
    std::condition_variable m_changed;
    std::map<std::string, Entry> m_entries;
};

JumpHosts& jumpHosts()
{
    static JumpHosts shared;
    return shared;
}

constexpr int mostJumps = 8;

/// One host on the way, and the way to it.
struct Hop {
    std::string host;
    Settings settings;
    std::unique_ptr<Hop> through;

    /// The same for two aliases of one account.
    std::string route() const
    {
        return fmt::format("{}\n{}\n{}\n{}\n{}\n{}", settings.user, settings.hostName, settings.port,
                           settings.knownAs, settings.proxyCommand, through ? through->route() : "");
    }
};

Problem ofJumpHost(Problem problem)
{
    // TRANSLATORS: %1 is the host's name, a colon, and what went wrong there.
    problem.cause = i18n("jump host %1", problem.cause);
    return problem;
}

class Dialler {
public:
    Dialler(const std::filesystem::path& configFile, Prompter& prompter, const Cancellation& cancellation)
        : m_configFile(configFile), m_prompter(prompter), m_cancellation(cancellation)
    {
    }

    Result<Hop> plan(const Destination& destination, int jumps = 0) const
    {
        if (const auto valid = checkHostName(destination.host); !valid)
            return failure(valid.error());
        return resolveSettings(destination, m_configFile, m_cancellation)
            .and_then([&](Settings settings) -> Result<Hop> {
                Hop hop{destination.host, std::move(settings)};
                if (!hop.settings.proxyCommand.empty() || hop.settings.proxyJump.empty())
                    return hop;
                if (jumps == mostJumps)
                    return badInput(i18n("the ProxyJump lines go round in a circle."),
                                    i18n("Give the first jump host \"ProxyJump none\"."));
                auto through = plan(lastJumpHost(hop.settings.proxyJump), jumps + 1);
                if (!through)
                    return failure(ofJumpHost(through.error()));
                hop.through = std::make_unique<Hop>(std::move(*through));
                return hop;
            })
            .map_error(
                [&](const Problem& problem) { return problemOf(destination.host, problem, m_cancellation); });
    }

    Result<std::shared_ptr<Connection>> reach(const Hop& hop)
    {
        return VerifiedHost::connect(
                   hop.host, hop.settings, [&] { return transportTo(hop); }, m_prompter, m_cancellation)
            .and_then([&](const VerifiedHost& verified) {
                return logIn(verified, hop.settings, m_prompter).map([&] {
                    verified.connection()->watchForSilence(hop.settings.aliveInterval,
                                                           hop.settings.aliveCountMax);
                    return verified.connection();
                });
            })
            .map_error([&](const Problem& problem) { return problemOf(hop.host, problem, m_cancellation); });
    }

private:
    Result<Transport> transportTo(const Hop& hop)
    {
        if (hop.through)
            return tunnelTo(hop).map_error(ofJumpHost);
        if (!hop.settings.proxyCommand.empty())
            return startProxyCommand(hop.settings.proxyCommand);
        return connectDirectly(hop.settings, m_cancellation);
    }

    Result<Transport> tunnelTo(const Hop& hop)
    {
        const Hop& through = *hop.through;
        const auto logInThere = [&] {
            return reach(through).map([](std::shared_ptr<Connection> connection) {
                return std::make_shared<JumpHost>(std::move(connection));
            });
        };
        std::shared_ptr<JumpHost> stale;
        for (int attempt = 0; attempt < 2; ++attempt) {
            const auto jumpHost = jumpHosts().find(m_configFile.string() + '\n' + through.route(), stale,
                                                   logInThere, m_cancellation);
            if (!jumpHost)
                return failure(jumpHost.error());
            if (auto transport = (*jumpHost)->tunnelTo(hop.settings, m_cancellation))
                return std::move(*transport);
            stale = *jumpHost;
        }
        return failure(i18n("%1: it no longer answers.", through.host),
                       i18n("Check the network, then connect again."));
    }

    const std::filesystem::path& m_configFile;
    Prompter& m_prompter;
    const Cancellation& m_cancellation;
};

} // namespace

Result<std::shared_ptr<Connection>> dial(const std::string& host, const std::filesystem::path& configFile,
                                         Prompter& prompter, const Cancellation& cancellation)
{
    Dialler dialler(configFile, prompter, cancellation);
    return dialler.plan({host}).and_then([&](const Hop& hop) { return dialler.reach(hop); });
}

} // namespace lt::ssh
