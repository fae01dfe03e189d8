#include "rack/tool_watch.h"

#include "base/host_name.h"
#include "base/i18n.h"
#include "base/text.h"
#include "nodetools/ports.h"

#include <algorithm>

namespace lt {
namespace {

/// A little under a second, so that every second has a sample.
constexpr Milliseconds toolSamplePeriod(850);

/// A machine's shell, reached through its worker.
class WorkerShell final : public tools::Shell {
public:
    WorkerShell(Switchboard& board, Role role) : m_board(board), m_machine(board.machines[role]) {}

    std::string name() const override { return withoutUser(m_machine.name); }

    std::string boot() override
    {
        if (m_boot.empty())
            m_boot = printable(trimmed(ask("cat /proc/sys/kernel/random/boot_id").text).substr(0, 40));
        return m_boot;
    }

    std::vector<tools::Printed> run(const std::vector<std::string>& lines) override
    {
        return perform({ShellJob::Kind::Run, lines});
    }

    std::optional<int> keepRunning(const std::string& line) override
    {
        m_running = true;
        return perform({ShellJob::Kind::KeepRunning, {line}}).front().status;
    }

    void stopRunning() override
    {
        if (std::exchange(m_running, false))
            perform({ShellJob::Kind::StopRunning, {""}});
    }

    /// Why a job has failed since the last call, if one has.
    std::optional<Problem> takeLoss() { return std::exchange(m_loss, std::nullopt); }

private:
    ShellChannel::Answers perform(const ShellJob& job)
    {
        if (job.lines.empty() || m_machine.name.empty())
            return ShellChannel::Answers(job.lines.size());
        m_board.update([&] {
            m_machine.answers.reset();
            if (m_machine.absence)
                m_machine.answers = failure(*m_machine.absence);
            else
                m_machine.job = job;
            m_machine.waker.wake();
        });
        Result<ShellChannel::Answers> answers = failure(i18n("The rack has stopped."), "");
        if (m_board.await([this] { return m_machine.answers.has_value(); }))
            m_board.update([&] { answers = std::move(*m_machine.answers); });
        if (answers)
            return std::move(*answers);
        m_loss = answers.error();
        m_boot.clear();
        return ShellChannel::Answers(job.lines.size(), {.text = m_loss->cause});
    }

    Switchboard& m_board;
    Switchboard::Machine& m_machine;
    std::string m_boot;
    std::optional<Problem> m_loss;
    bool m_running = false;
};

class ToolWatch {
public:
    explicit ToolWatch(Switchboard& board)
        : m_board(board), m_host(board, Role::Host), m_peer(board, Role::Peer), m_switch(board, Role::Switch)
    {
    }

    void run()
    {
        if (!m_board.await([this] { return everyoneIsTried(); }))
            return;
        findPorts();
        for (Instant due = steadyNow();
             m_board.await([this] { return m_board.watchCount != m_watchCount; }, due - steadyNow());) {
            due = steadyNow() + toolSamplePeriod;
            if (const auto wishes = followWatch())
                sample(*wishes);
        }
    }

private:
    bool everyoneIsTried() const
    {
        const auto& machines = m_board.machines.values;
        return (m_board.whyNoProbe || m_board.probePorts) &&
               std::all_of(machines.begin(), machines.end(),
                           [](const auto& machine) { return machine.name.empty() || machine.tried; });
    }

    void findPorts()
    {
        auto commands = tools::loadSiteCommands();
        if (!commands)
            return m_board.update([&] { m_board.coordinator.fail(commands.error()); });
        const NodeAccess& access = m_board.access;
        tools::Search search{{{&m_host, &m_peer, &m_switch}}, std::move(*commands), access.device};
        search.switchInterface = splitAt(access.linuxSwitch, ':').second;
        m_board.update([&] {
            search.probeServesRdma = m_board.probePorts.has_value();
            m_whyNoProbe = m_board.whyNoProbe.value_or("");
            if (!search.probeServesRdma)
                m_board.tell(news::Progress{i18n("Reading the ports of %1 with its own tools", access.host)});
        });

        m_ports = tools::findPorts(search);
        std::vector<PortSummary> summaries;
        summaries.reserve(m_ports.size());
        for (const tools::FoundPort& port : m_ports)
            summaries.push_back(port.summary);
        const auto user = m_host.ask("id -u");
        const bool unprivileged = !access.sudo && user.ok() && trimmed(user.text) != "0";
        const auto loss = m_host.takeLoss();
        m_board.update([&] {
            if (loss && !search.probeServesRdma)
                m_board.coordinator.fail(*loss);
            else
                m_board.announce(std::move(summaries), unprivileged);
        });
    }

    /// Nothing while none of the tools' ports is watched.
    std::optional<tools::Wishes> followWatch()
    {
        std::optional<WatchRequest> request;
        bool traffic = false;
        bool changed = false;
        m_board.update([&] {
            request = m_board.toolWatch;
            traffic = m_board.trafficWanted;
            changed = std::exchange(m_watchCount, m_board.watchCount) != m_board.watchCount;
        });
        if (changed || !traffic)
            m_host.stopRunning();
        if (!request)
            return std::nullopt;
        for (const auto& [summary, open] : m_ports) {
            if (changed && summary.endpoint.device == request->device &&
                summary.endpoint.port == request->port) {
                m_reader = open();
                m_told.reset();
            }
        }
        return tools::Wishes{traffic, request->backToBack, request->latencyThresholds};
    }

    void sample(const tools::Wishes& wishes)
    {
        auto sample = m_reader->read(wishes);
        for (Ability& ability : sample.description.abilities)
            if (ability.measure == Measure::NearCounters && !m_whyNoProbe.empty())
                ability.detail += " " + m_whyNoProbe;
        const auto loss = m_host.takeLoss();
        const std::string earlierCause = std::exchange(m_lossCause, loss ? loss->cause : "");
        m_board.update([&] {
            if (m_board.watchCount != m_watchCount)
                return;
            if (!loss)
                tell(std::move(sample));
            else if (loss->cause != earlierCause)
                m_board.tell(news::ContactLost{*loss});
        });
    }

    /// A quick reseat fits between two samples, and shows only in the count of drops.
    bool droppedUnseen(const tools::Sample& sample)
    {
        const tools::Counts before = std::exchange(m_drops, {});
        if (sample.description.link.state != PortState::Active)
            return false;
        for (const tools::Counts& counts : sample.counts)
            if (counts.end == End::Near && counts.readings.contains(counter::linkDowned))
                m_drops = counts;
        if (!m_told || before.readings.empty() || before.origin != m_drops.origin)
            return false;
        const auto dropsIn = [](const tools::Counts& counts) {
            return counts.readings.find(counter::linkDowned)->second;
        };
        return riseBetween(dropsIn(before), dropsIn(m_drops)).atLeast > 0;
    }

    /// Under the mutex.
    void tell(tools::Sample sample)
    {
        if (droppedUnseen(sample))
            m_board.tell(news::LinkSeen{{PortState::Down}});
        if (std::exchange(m_told, sample.description) != sample.description)
            m_board.tell(news::LinkDescribed{sample.description});
        m_board.tell(news::LinkSeen{sample.description.link});
        for (auto& [end, origin, readings] : sample.counts)
            if (!readings.empty())
                m_board.tell(news::CountersRead{end, std::move(origin), std::move(readings)});
        if (sample.latency)
            m_board.tell(news::LatencyMeasured{std::move(*sample.latency)});
    }

    Switchboard& m_board;
    WorkerShell m_host;
    WorkerShell m_peer;
    WorkerShell m_switch;
    std::string m_whyNoProbe;
    std::vector<tools::FoundPort> m_ports;
    int m_watchCount = 0;
    std::unique_ptr<tools::PortReader> m_reader;
    std::optional<LinkDescription> m_told;
    tools::Counts m_drops; ///< Of the last sample, where the link was up in it.
    std::string m_lossCause;
};

} // namespace

void watchWithTools(Switchboard& board)
{
    ToolWatch(board).run();
}

} // namespace lt
