#include "base/host_name.h"
#include "base/i18n.h"
#include "base/overloaded.h"
#include "latency/job_watch.h"
#include "latency/sweep.h"
#include "latency/sweep_plan.h"
#include "rack/login_prompts.h"
#include "rack/node_login.h"
#include "rack/probe_channel.h"

#include <algorithm>
#include <condition_variable>
#include <deque>
#include <future>
#include <mutex>
#include <thread>

namespace lt {
namespace {

/// One thread does all the waiting, for both nodes. It shares the status and the result with the
/// caller under a mutex, which is never held across a call to the network.
class NodeSweep final : public Sweep {
public:
    NodeSweep(NodeAccess access, SweepRequest request)
        : m_access(std::move(access)), m_request(std::move(request)), m_logins{{m_access.host, m_access.peer}}
    {
        for (const Side side : valuesOf<Side>())
            m_nodes[side].name = withoutUser(m_logins[side]);
        m_result.host = m_nodes[Side::Host].name;
        m_result.peer = m_nodes[Side::Peer].name;
        m_thread = std::jthread([this] { run(); });
    }

    // A probe exits when its connection ends.
    ~NodeSweep() override
    {
        update([this] { m_prompts.close(); });
        m_cancellation.cancel();
    }

    SweepStatus poll() override
    {
        const std::lock_guard lock(m_mutex);
        auto status = m_status;
        status.question = m_prompts.takeNew();
        m_status.grew = false;
        return status;
    }

    SweepResult result() const override
    {
        const std::lock_guard lock(m_mutex);
        return m_result;
    }

    void answerLogin(std::optional<std::string> answer) override
    {
        update([&] { m_prompts.answer(std::move(answer)); });
    }

private:
    template <class Change>
    void update(const Change& change)
    {
        const std::lock_guard lock(m_mutex);
        change();
    }

    void tellProgress(std::string text)
    {
        update([&] { m_status.progress = std::move(text); });
    }

    std::optional<std::string> askUser(news::LoginQuestion question)
    {
        std::unique_lock lock(m_mutex);
        return m_prompts.ask(lock, std::move(question));
    }

    void run()
    {
        const auto outcome = checkSweep(m_request)
                                 .and_then([this] { return startProbes(); })
                                 .and_then([this] { return startTraffic(); })
                                 .and_then([this] { return collect(); });
        for (auto& probe : m_probes.values)
            if (probe)
                probe->finish();
        m_probes = {};
        for (const Side side : valuesOf<Side>()) {
            m_jobs[side].reset();
            m_sessions[side].reset();
        }
        update([&] {
            m_status.state = outcome ? SweepStatus::State::Finished : SweepStatus::State::Failed;
            m_status.problem = outcome ? Problem() : outcome.error();
        });
    }

    Result<ssh::Channel> startProbe(Side side)
    {
        NodeLogin& login = m_sessions[side].emplace(
            m_logins[side], m_access,
            NodeLogin::User{[this](std::string text) { tellProgress(std::move(text)); },
                            [this](news::LoginQuestion question) { return askUser(std::move(question)); }},
            m_cancellation);
        return login.logIn().and_then([&] { return checkJobs(side); }).and_then([&] {
            return login.startProbe();
        });
    }

    Result<> checkJobs(Side side)
    {
        if (m_request.jobsAgreed == JobsAgreed::All)
            return {};
        const std::string& node = m_nodes[side].name;
        return m_jobs[side].emplace(m_sessions[side]->session(), node).start([&](const std::string& finding) {
            return m_request.jobsAgreed == JobsAgreed::Present ||
                   askUser({news::LoginQuestion::Kind::Confirm, node,
                            finding + " " + i18n("Test traffic slows running jobs. Send it all the same?")});
        });
    }

    Result<> startProbes()
    {
        for (const Side side : valuesOf<Side>()) {
            // The host's probe needs its heartbeats while the user types the peer's password.
            auto starting = std::async(std::launch::async, [this, side] { return startProbe(side); });
            while (m_probes[Side::Host] && starting.wait_for(Seconds(0)) != std::future_status::ready)
                if (const auto alive = m_probes[Side::Host]->exchange({}, m_wakers[Side::Host]); !alive)
                    return failure(alive.error());
            auto channel = starting.get();
            if (!channel)
                return failure(channel.error());
            tellProgress(i18n("Reading the ports of %1", m_logins[side]));
            m_probes[side] = std::make_unique<ProbeChannel>(std::move(*channel), m_logins[side]);
            auto ports = request<protocol::Ports>(side, protocol::ListPorts());
            if (!ports)
                return failure(ports.error());
            m_nodes[side].ports = std::move(*ports);
        }
        return {};
    }

    Result<> startTraffic()
    {
        const auto plan = planSweep(m_request, m_nodes);
        if (!plan)
            return failure(plan.error());
        PerSide<protocol::TrafficOpened> opened;
        for (const Side side : valuesOf<Side>()) {
            auto reply = request<protocol::TrafficOpened>(side, plan->open[side]);
            if (!reply)
                return failure(reply.error());
            opened[side] = std::move(*reply);
        }
        const auto startWith = [&](Side other) {
            return protocol::StartTraffic{
                .run = opened[other].run,
                .remote = opened[other].address,
                .leads = other == Side::Peer,
                .countLoss = plan->countLoss,
                .thresholds = m_request.thresholds,
                .remoteSocket = opened[other].socket,
                .remoteCpus = opened[other].cpus,
                .sweep =
                    protocol::SweepSteps{m_request.sizes, m_request.iterations.value_or(0), timeForEach()}};
        };
        // The host connects where it was told to, whatever the peer says.
        if (auto& socket = opened[Side::Peer].socket)
            socket->address = plan->peerAddress;
        // The peer must be listening before the host sends.
        return request<protocol::TrafficStarted>(Side::Peer, startWith(Side::Host))
            .and_then([&](const auto&) {
                return request<protocol::TrafficStarted>(Side::Host, startWith(Side::Peer));
            })
            .map([&](const protocol::TrafficStarted& started) { update([&] { notePath(*plan, started); }); });
    }

    void notePath(const SweepPlan& plan, const protocol::TrafficStarted& started)
    {
        m_result.transport = plan.transport;
        m_result.path = started.route.empty() ? plan.path
                                              : i18nc("a path, and a network interface", "%1 through %2",
                                                      plan.path, started.route.front());
        m_result.warnings = plan.warnings;
        if (auto warning = routeWarning(plan, started.route)) {
            m_result.onTestedPort = false;
            m_result.warnings.push_back(std::move(*warning));
        }
        if (started.sharesCpu)
            m_result.warnings.emplace_back(i18n(
                "Both probes share one CPU, so each sleeps between messages. The times include waking up."));
        noteProgress();
    }

    Result<> collect()
    {
        // Only this thread changes the result, so it may read it without the mutex.
        while (m_result.rows.size() < m_request.sizes.size()) {
            for (auto& jobs : m_jobs.values)
                if (auto clear = jobs ? jobs->poll() : Result<>(); !clear)
                    return clear;
            const auto reply = nextReply(Side::Host);
            if (!reply)
                return failure(reply.error());
            update([&] {
                std::visit(Overloaded{
                               [this](const protocol::Latency& second) { noteSecond(second); },
                               [this](const protocol::SizeMeasured& size) { noteRow(size); },
                               [](const auto&) {},
                           },
                           *reply);
            });
        }
        return {};
    }

    void noteSecond(const protocol::Latency& second)
    {
        // More than a probe can send in its lifetime.
        constexpr std::size_t mostSeconds = 50'000;
        const auto bytes = m_request.sizes[m_result.rows.size()];
        if (m_result.seconds.size() < mostSeconds)
            m_result.seconds.push_back({std::chrono::round<Milliseconds>(second.at), bytes, second.summary});
        auto& worst = m_result.outliers;
        for (const auto& [at, outlier] : second.outliers)
            worst.push_back({std::chrono::round<Milliseconds>(at), bytes, outlier.roundTrip, outlier.cause});
        std::stable_sort(worst.begin(), worst.end(),
                         [](const auto& a, const auto& b) { return a.roundTrip > b.roundTrip; });
        worst.resize(std::min(worst.size(), sweepOutliersKept));
        m_doneOfSize += m_request.iterations ? static_cast<double>(second.summary.count) /
                                                   static_cast<double>(*m_request.iterations)
                                             : std::chrono::duration<double>(1) / timeForEach();
        noteProgress();
    }

    void noteRow(const protocol::SizeMeasured& size)
    {
        const auto bytes = m_request.sizes[m_result.rows.size()];
        m_result.rows.push_back({bytes, size.summary, size.p99, size.p9999, size.histogram});
        m_doneOfSize = 0;
        const auto lowest = *std::min_element(m_request.thresholds.begin(), m_request.thresholds.end());
        if (size.summary.median > lowest && !std::exchange(m_thresholdTooLow, true))
            m_result.warnings.push_back(
                i18np(
                    "At %1 byte, most round trips are over the lowest threshold of %2 and count as outliers.",
                    "At %1 bytes, most round trips are over the lowest threshold of %2 and count as "
                    "outliers.",
                    bytes, latencyText(lowest)) +
                " " + i18n("A higher one would single out the slow ones."));
        noteProgress();
    }

    void noteProgress()
    {
        const auto done = m_result.rows.size();
        m_status.grew = true;
        m_status.fraction = (static_cast<double>(done) + std::min(m_doneOfSize, 1.0)) /
                            static_cast<double>(m_request.sizes.size());
        if (done < m_request.sizes.size())
            m_status.progress = i18np("Measuring %1 byte", "Measuring %1 bytes", m_request.sizes[done]);
    }

    Seconds timeForEach() const { return m_request.seconds.value_or(Seconds(1)); }

    template <class Answer>
    Result<Answer> request(Side side, const protocol::Request& message)
    {
        m_unsent[side].push_back(message);
        for (const auto until = steadyNow() + std::chrono::minutes(3); steadyNow() < until;) {
            auto reply = nextReply(side);
            if (!reply)
                return failure(reply.error());
            if (auto* answer = std::get_if<Answer>(&*reply))
                return std::move(*answer);
        }
        return failure(i18n("%1: the probe doesn't answer a request.", m_nodes[side].name),
                       i18n("Check the node's kernel log."));
    }

    /// Waits for `awaited`, and meanwhile keeps the other probe alive and listens for its failure.
    Result<protocol::Reply> nextReply(Side awaited)
    {
        const Side other = awaited == Side::Host ? Side::Peer : Side::Host;
        while (m_unread.empty() || !m_unsent[awaited].empty()) {
            m_wakers[other].wake();
            for (const Side side : {awaited, other}) {
                if (!m_probes[side])
                    continue;
                auto replies = m_probes[side]->exchange(std::exchange(m_unsent[side], {}), m_wakers[side]);
                if (!replies)
                    return failure(replies.error());
                for (auto& reply : *replies)
                    if (side == awaited || std::holds_alternative<protocol::TrafficEnded>(reply))
                        m_unread.emplace_back(side, std::move(reply));
            }
        }
        auto [side, reply] = std::move(m_unread.front());
        m_unread.pop_front();
        if (const auto* ended = std::get_if<protocol::TrafficEnded>(&reply))
            return failure(m_nodes[side].name + ": " + ended->why, "");
        return reply;
    }

    const NodeAccess m_access;
    const SweepRequest m_request;
    const PerSide<std::string> m_logins;
    const ssh::Cancellation m_cancellation;

    // The thread's own.
    PerSide<SweepNode> m_nodes;
    PerSide<std::optional<NodeLogin>> m_sessions;
    PerSide<std::optional<JobWatch>> m_jobs;
    PerSide<ssh::Waker> m_wakers;
    PerSide<std::unique_ptr<ProbeChannel>> m_probes;
    PerSide<std::vector<protocol::Request>> m_unsent;
    std::deque<std::pair<Side, protocol::Reply>> m_unread;
    double m_doneOfSize = 0;
    bool m_thresholdTooLow = false;

    mutable std::mutex m_mutex;
    std::condition_variable m_changed;
    SweepStatus m_status;
    SweepResult m_result;
    LoginPrompts m_prompts{m_changed};

    std::jthread m_thread; ///< Last, so that it is joined first.
};

} // namespace

std::unique_ptr<Sweep> startSweep(NodeAccess access, SweepRequest request)
{
    return std::make_unique<NodeSweep>(std::move(access), std::move(request));
}

} // namespace lt
