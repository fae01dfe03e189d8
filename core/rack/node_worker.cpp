#include "rack/node_worker.h"

#include "rack/probe_channel.h"
#include "rack/probe_install.h"
#include "rack/tool_runner.h"

#include <algorithm>

namespace lt {
namespace {

news::LoginQuestion::Kind questionKindOf(ssh::Prompt::Kind kind)
{
    using Kind = news::LoginQuestion::Kind;
    if (kind == ssh::Prompt::Kind::trustHostKey)
        return Kind::TrustHostKey;
    return kind == ssh::Prompt::Kind::secret ? Kind::Secret : Kind::Text;
}

class NodeWorker final : ssh::Prompter {
public:
    NodeWorker(Switchboard& board, Role role)
        : m_board(board), m_role(role), m_side(role == Role::Host ? Side::Host : Side::Peer),
          m_machine(board.machines[role]), m_name(m_machine.name)
    {
    }

    void run()
    {
        // The host goes first, so that the user sees one login at a time.
        if (m_role != Role::Host && !m_board.await([this] { return m_board.machines[Role::Host].tried; }))
            return;
        m_board.update([this] { m_wantsProbe = m_role != Role::Switch && !m_board.whyNoProbe; });
        while (attempt() && m_board.await([] { return false; }, m_backOff))
            m_backOff = std::min<Milliseconds>(2 * m_backOff, Seconds(8));
    }

private:
    static constexpr Milliseconds firstBackOff{250};

    /// Returns once contact has ended: true where another attempt makes sense.
    bool attempt()
    {
        const auto loggedIn = logIn();
        const auto served = loggedIn ? serve() : loggedIn;
        const Problem problem = served ? Problem{"The rack has stopped."} : served.error();
        const bool fatal = m_role == Role::Host ? !m_everServed || m_declined : !m_everServed && !loggedIn;
        m_board.update([&] {
            if (fatal)
                m_board.coordinator.fail(problem);
            else if (m_wantsProbe)
                m_board.coordinator.onProbeLost(m_side, problem);
            m_machine.tried = true;
            m_machine.absence = problem;
            m_machine.job.reset();
            m_machine.answers = failure(problem);
            for (const ToolRequest& request : std::exchange(m_machine.tools, {}))
                m_board.tell(news::ToolRan{.id = request.id, .failure = problem.cause});
        });
        return m_everServed && !m_declined;
    }

    Result<> logIn()
    {
        if (m_session)
            return {};
        tellProgress("Logging in to " + m_name);
        auto session = ssh::Session::open(m_name, {m_board.access.sshConfig}, *this, m_board.cancellation);
        if (!session)
            return failure(session.error());
        m_session = std::move(*session);
        m_declined = false;
        return {};
    }

    /// Succeeds when the rack stops.
    Result<> serve()
    {
        auto session = *std::exchange(m_session, std::nullopt);
        Result<> served = m_wantsProbe ? startProbe(session) : Result<>();
        if (!served && !m_everServed) {
            goWithoutProbe(served.error());
            served = {};
        }
        m_board.update([this] { ++m_board.busyWorkers; });
        ToolRunner tools(session);
        if (served)
            served = converse(session, tools);
        auto abandoned = tools.abandon(served ? "The rack has stopped." : served.error().cause);
        if (served && m_probe)
            m_probe->finish();
        if (served && m_shell)
            m_shell->finish();
        const bool connected = m_probe ? m_probe->exited() : m_shell && m_shell->exited();
        m_probe.reset();
        m_shell.reset();
        m_board.update([&] {
            --m_board.busyWorkers;
            tellTools(std::move(abandoned));
        });
        // Keeping the login spares the user a password.
        if (connected)
            m_session = std::move(session);
        return served;
    }

    /// A probe has started once it has listed its ports.
    Result<> startProbe(ssh::Session& session)
    {
        const auto& path = m_board.access.probe;
        const auto image = path.empty() ? findProbe().and_then(loadProbe) : loadProbe(path);
        if (!image)
            return failure(image.error());
        const auto command = installProbe(session, m_name, *image,
                                          [this] { tellProgress("Uploading the probe to " + m_name); });
        if (!command)
            return failure(command.error());
        tellProgress("Reading the ports of " + m_name);
        auto channel = session.start(*command);
        if (!channel)
            return failure(channel.error());

        m_probe.emplace(std::move(*channel), m_name);
        std::vector<protocol::Request> requests{protocol::ListPorts()};
        while (m_board.await([] { return true; })) {
            const auto replies = m_probe->exchange(std::exchange(requests, {}), m_machine.waker);
            if (!replies)
                return failure(replies.error());
            for (const auto& reply : *replies)
                if (const auto* ports = std::get_if<protocol::Ports>(&reply))
                    return onProbeStarted(*ports);
        }
        return {};
    }

    Result<> onProbeStarted(const protocol::Ports& ports)
    {
        if (m_role == Role::Host && !m_everServed && ports.ports.empty()) {
            m_probe->finish();
            goWithoutProbe({});
            return {};
        }
        m_board.update([&] {
            // Those were meant for the probe before this one.
            m_board.outbox.requests[m_side].clear();
            m_board.coordinator.onProbeStarted(m_side, ports);
            notePresence();
        });
        return {};
    }

    void goWithoutProbe(const Problem& why)
    {
        m_probe.reset();
        m_wantsProbe = false;
        m_board.update([&] {
            if (m_role == Role::Host)
                m_board.whyNoProbe = why.cause.empty() ? "" : "The probe can't be used. " + why.text();
            else
                m_board.coordinator.onProbeLost(m_side, why);
        });
    }

    /// Under the mutex.
    void notePresence()
    {
        m_everServed = true;
        m_machine.tried = true;
        m_machine.absence.reset();
    }

    Result<> converse(ssh::Session& session, ToolRunner& tools)
    {
        std::vector<ToolRequest> toolRequests;
        const auto steadyAt = steadyNow() + Seconds(10);
        for (bool stopping = false; !stopping;) {
            if (auto heard = attendShell(session); !heard) {
                // Beside a probe, it is the probe that tells whether the node is there.
                if (!m_probe)
                    return heard;
                m_shell.reset();
                m_board.update([&] {
                    m_machine.job.reset();
                    m_machine.answers = failure(heard.error());
                });
            }
            if (auto heard = m_probe ? attendProbe() : Result<>(); !heard)
                return heard;
            if (steadyNow() > steadyAt)
                m_backOff = firstBackOff;
            auto ran = tools.advance(std::exchange(toolRequests, {}));
            m_board.update([&] {
                tellTools(std::move(ran));
                toolRequests = std::exchange(m_machine.tools, {});
                stopping = m_board.stopping();
            });
        }
        return {};
    }

    Result<> attendShell(ssh::Session& session)
    {
        bool wanted = !m_probe;
        std::optional<ShellJob> job;
        m_board.update([&] {
            wanted = wanted || m_machine.job;
            if (m_shell && !m_shell->busy())
                job = std::exchange(m_machine.job, std::nullopt);
        });
        if (!m_shell && !wanted)
            return {};
        if (!m_shell) {
            auto opened = ShellChannel::open(session, m_name);
            if (!opened)
                return failure(opened.error());
            m_shell.emplace(std::move(*opened));
        }
        if (auto begun = job ? m_shell->begin(*job) : Result<>(); !begun)
            return begun;

        // Of the two channels, the one that is waited on is the shell while it has work.
        const bool waits = !m_probe || m_shell->busy();
        auto answers = m_shell->collect(Milliseconds(waits ? 100 : 0), waits ? &m_machine.waker : nullptr);
        if (!answers)
            return failure(answers.error());
        if (waits && m_probe)
            m_machine.waker.wake();
        m_board.update([&] {
            if (m_shell->greeted())
                notePresence();
            if (*answers)
                m_machine.answers = std::move(**answers);
        });
        return {};
    }

    Result<> attendProbe()
    {
        std::vector<protocol::Request> requests;
        m_board.update([&] { requests = std::exchange(m_board.outbox.requests[m_side], {}); });
        return m_probe->exchange(requests, m_machine.waker).map([this](const auto& replies) {
            m_board.update([&] {
                for (const auto& reply : replies)
                    m_board.coordinator.onReply(m_side, reply);
            });
        });
    }

    /// Under the mutex.
    void tellTools(std::vector<news::ToolRan> ended)
    {
        for (news::ToolRan& ran : ended)
            m_board.tell(std::move(ran));
    }

    void tellProgress(std::string text)
    {
        if (!m_everServed)
            m_board.update([&] { m_board.tell(news::Progress{std::move(text)}); });
    }

    std::optional<std::string> ask(const ssh::Prompt& prompt) override
    {
        auto answer = m_board.askUser({questionKindOf(prompt.kind), prompt.host, prompt.text});
        m_declined = !answer;
        if (answer && prompt.kind == ssh::Prompt::Kind::trustHostKey)
            return "yes";
        return answer;
    }

    Switchboard& m_board;
    Role m_role;
    Side m_side; ///< Its probe's; a switch has none.
    Switchboard::Machine& m_machine;
    std::string m_name;
    std::optional<ssh::Session> m_session; ///< Logged in, with nothing running.
    std::optional<ProbeChannel> m_probe;
    std::optional<ShellChannel> m_shell;
    Milliseconds m_backOff = firstBackOff;
    bool m_wantsProbe = false;
    bool m_everServed = false;
    bool m_declined = false;
};

} // namespace

void serveMachine(Switchboard& board, Role role)
{
    NodeWorker(board, role).run();
}

} // namespace lt
