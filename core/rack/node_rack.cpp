#include "rack/node_rack.h"

#include "rack/coordinator.h"
#include "rack/probe_channel.h"
#include "rack/probe_install.h"
#include "rack/tool_runner.h"

#include <algorithm>
#include <condition_variable>
#include <mutex>
#include <thread>

namespace lt {
namespace {

news::LoginQuestion::Kind questionKindOf(ssh::Prompt::Kind kind)
{
    using Kind = news::LoginQuestion::Kind;
    if (kind == ssh::Prompt::Kind::trustHostKey)
        return Kind::TrustHostKey;
    return kind == ssh::Prompt::Kind::secret ? Kind::Secret : Kind::Text;
}

/// One thread a node does all the waiting. They and the caller share the coordinator under one mutex,
/// which is never held across a call to the network.
class NodeRack final : public Rack {
public:
    explicit NodeRack(NodeAccess access)
        : m_access(std::move(access)), m_names{{m_access.host, m_access.peer}},
          m_coordinator(m_outbox, m_names)
    {
        for (const Side side : valuesOf<Side>())
            if (side == Side::Host || !m_access.peer.empty())
                m_threads[side] = std::jthread([this, side] { Worker(*this, side).run(); });
    }

    ~NodeRack() override
    {
        update([this] { m_closing = true; });
        std::unique_lock lock(m_mutex);
        m_changed.wait_for(lock, Seconds(2), [this] { return m_runningProbes == 0; });
        m_cancellation.cancel();
    }

    Instant now() const override { return steadyNow(); }

    std::vector<News> poll() override
    {
        const std::lock_guard lock(m_mutex);
        return std::exchange(m_outbox.news, {});
    }

    void answerLogin(std::optional<std::string> answer) override
    {
        update([&] {
            if (m_question == Question::Open) {
                m_answer = std::move(answer);
                m_question = Question::Answered;
            }
        });
    }

    void watch(const WatchRequest& request) override
    {
        update([&] { m_coordinator.watch(request); });
    }

    void setTraffic(bool on) override
    {
        update([&] { m_coordinator.setTraffic(on); });
    }

    void runTool(ToolRequest request) override
    {
        update([&] { m_tools[Side::Host].push_back(std::move(request)); });
    }

private:
    /// Keeps one node's probe running. It alone touches that node's session.
    class Worker final : ssh::Prompter {
    public:
        Worker(NodeRack& rack, Side side) : m_rack(rack), m_side(side), m_name(rack.m_names[side]) {}

        void run()
        {
            // The host goes first, so that the user sees one login at a time.
            if (m_side == Side::Peer && !m_rack.await([this] { return m_rack.m_hostStarted; }))
                return;
            const auto image = loadProbe(m_rack.m_access.probe);
            if (!image) {
                m_rack.update([&] { m_rack.m_coordinator.fail(image.error()); });
                return;
            }
            while (attempt(*image) && m_rack.rest(m_backOff))
                m_backOff = std::min<Milliseconds>(2 * m_backOff, Seconds(8));
        }

    private:
        static constexpr Milliseconds firstBackOff{250};

        /// Returns once the probe has stopped: true where another attempt makes sense.
        bool attempt(const ProbeImage& image)
        {
            const auto loggedIn = logIn();
            const Problem problem = loggedIn ? runProbe(image) : loggedIn.error();
            const bool fatal = !loggedIn && (!m_everStarted || (m_declined && m_side == Side::Host));
            m_rack.update([&] {
                if (fatal)
                    m_rack.m_coordinator.fail(problem);
                else
                    m_rack.m_coordinator.onProbeLost(m_side, problem);
                for (const ToolRequest& request : std::exchange(m_rack.m_tools[m_side], {}))
                    tellTools({{.id = request.id, .failure = problem.cause}});
            });
            return m_everStarted && !m_declined;
        }

        Result<> logIn()
        {
            if (m_session)
                return {};
            tellProgress("Logging in to " + m_name);
            auto session =
                ssh::Session::open(m_name, {m_rack.m_access.sshConfig}, *this, m_rack.m_cancellation);
            if (!session)
                return failure(session.error());
            m_session = std::move(*session);
            m_declined = false;
            return {};
        }

        Problem runProbe(const ProbeImage& image)
        {
            auto session = *std::exchange(m_session, std::nullopt);
            const auto command = installProbe(session, m_name, image,
                                              [this] { tellProgress("Uploading the probe to " + m_name); });
            if (!command)
                return command.error();
            tellProgress("Reading the ports of " + m_name);
            auto channel = session.start(*command);
            if (!channel)
                return channel.error();

            ProbeChannel probe(std::move(*channel), m_name);
            m_rack.update([this] { ++m_rack.m_runningProbes; });
            ToolRunner tools(session);
            const auto ended = converse(probe, tools);
            auto abandoned = tools.abandon(ended ? "The rack has stopped." : ended.error().cause);
            if (ended)
                probe.finish();
            m_rack.update([&] {
                --m_rack.m_runningProbes;
                tellTools(std::move(abandoned));
            });
            // Keeping the login spares the user a password.
            if (probe.exited())
                m_session = std::move(session);
            return ended ? Problem() : ended.error();
        }

        /// Succeeds when the rack stops.
        Result<> converse(ProbeChannel& probe, ToolRunner& tools)
        {
            std::vector<protocol::Request> requests{protocol::ListPorts()};
            std::vector<ToolRequest> toolRequests;
            const auto steadyAt = steadyNow() + Seconds(10);
            for (bool started = false, stopping = false; !stopping;) {
                const auto replies = probe.exchange(requests, m_rack.m_wakers[m_side]);
                if (!replies)
                    return failure(replies.error());
                if (started && steadyNow() > steadyAt)
                    m_backOff = firstBackOff;
                auto ran = tools.advance(std::move(toolRequests));
                m_rack.update([&] {
                    tellTools(std::move(ran));
                    toolRequests = std::exchange(m_rack.m_tools[m_side], {});
                    auto& waiting = m_rack.m_outbox.requests[m_side];
                    // Those were meant for the probe before this one.
                    if (!started)
                        waiting.clear();
                    for (const auto& reply : *replies)
                        started = deliver(reply, started);
                    requests = std::exchange(waiting, {});
                    stopping = m_rack.stopping();
                });
            }
            return {};
        }

        /// Under the mutex. A probe has started once it has listed its ports.
        bool deliver(const protocol::Reply& reply, bool started)
        {
            if (started) {
                m_rack.m_coordinator.onReply(m_side, reply);
                return true;
            }
            const auto* ports = std::get_if<protocol::Ports>(&reply);
            if (!ports)
                return false;
            m_rack.m_coordinator.onProbeStarted(m_side, *ports);
            m_rack.m_hostStarted = true;
            m_everStarted = true;
            return true;
        }

        /// Under the mutex.
        void tellTools(std::vector<news::ToolRan> ended)
        {
            if (!m_rack.stopping())
                for (news::ToolRan& ran : ended)
                    m_rack.m_outbox.tell(std::move(ran));
        }

        void tellProgress(std::string text)
        {
            m_rack.update([&] {
                if (!m_everStarted && !m_rack.stopping())
                    m_rack.m_outbox.tell(news::Progress{std::move(text)});
            });
        }

        std::optional<std::string> ask(const ssh::Prompt& prompt) override
        {
            auto answer = m_rack.askUser({questionKindOf(prompt.kind), prompt.host, prompt.text});
            m_declined = !answer;
            if (answer && prompt.kind == ssh::Prompt::Kind::trustHostKey)
                return "yes";
            return answer;
        }

        NodeRack& m_rack;
        Side m_side;
        std::string m_name;
        std::optional<ssh::Session> m_session; ///< Logged in, with no probe running.
        Milliseconds m_backOff = firstBackOff;
        bool m_everStarted = false;
        bool m_declined = false;
    };

    enum class Question { None, Open, Answered };

    bool stopping() const { return m_closing || m_coordinator.failed(); }

    /// Makes a change under the mutex, and wakes whoever it may concern.
    template <class Change>
    void update(const Change& change)
    {
        const std::lock_guard lock(m_mutex);
        m_outbox.now = steadyNow();
        change();
        for (const Side side : valuesOf<Side>())
            if (stopping() || !m_outbox.requests[side].empty())
                m_wakers[side].wake();
        m_changed.notify_all();
    }

    /// Both are false where the rack stops first.
    template <class Condition>
    bool await(const Condition& holds)
    {
        std::unique_lock lock(m_mutex);
        m_changed.wait(lock, [&] { return stopping() || holds(); });
        return !stopping();
    }

    bool rest(Milliseconds time)
    {
        std::unique_lock lock(m_mutex);
        return !m_changed.wait_for(lock, time, [this] { return stopping(); });
    }

    std::optional<std::string> askUser(news::LoginQuestion question)
    {
        std::unique_lock lock(m_mutex);
        m_changed.wait(lock, [this] { return stopping() || m_question == Question::None; });
        if (stopping())
            return std::nullopt;
        m_question = Question::Open;
        m_outbox.now = steadyNow();
        m_outbox.tell(std::move(question));
        m_changed.wait(lock, [this] { return stopping() || m_question == Question::Answered; });
        m_question = Question::None;
        m_changed.notify_all();
        return std::exchange(m_answer, std::nullopt);
    }

    const NodeAccess m_access;
    const PerSide<std::string> m_names;
    const ssh::Cancellation m_cancellation;
    const PerSide<ssh::Waker> m_wakers;

    std::mutex m_mutex;
    std::condition_variable m_changed;
    Outbox m_outbox;
    Coordinator m_coordinator;
    PerSide<std::vector<ToolRequest>> m_tools; ///< Not yet taken by their worker.
    Question m_question = Question::None;
    std::optional<std::string> m_answer;
    bool m_hostStarted = false;
    int m_runningProbes = 0;
    bool m_closing = false;

    PerSide<std::jthread> m_threads; ///< Last, so that they are joined first.
};

} // namespace

std::unique_ptr<Rack> connectToNodes(NodeAccess access)
{
    return std::make_unique<NodeRack>(std::move(access));
}

} // namespace lt
