#include "safety/concerns.h"

#include "base/text.h"
#include "casefile/naming.h"
#include "safety/other_links.h"

#include <fmt/core.h>

#include <algorithm>

namespace lt {
namespace {

constexpr std::string_view noEndsTheCase = " No ends the case; to come back later, close it instead.";

std::string someOf(std::vector<std::string> items)
{
    constexpr std::size_t mostNamed = 4;
    if (const auto count = items.size(); count > mostNamed) {
        items.resize(mostNamed - 1);
        items.push_back(fmt::format("{} more", count - items.size()));
    }
    return listText(items);
}

std::string jobsText(const std::vector<Job>& jobs)
{
    std::vector<std::string> items;
    items.reserve(jobs.size());
    for (const Job& job : jobs)
        items.push_back(job.id + (job.user.empty() ? "" : " of " + job.user) +
                        (job.endsBy.empty() ? "" : " (until " + job.endsBy + ")"));
    return (jobs.size() == 1 ? "job " : "jobs ") + someOf(items);
}

class Concerns {
public:
    Concerns(const CaseRecord& record, NodeUse use)
        : m_record(record), m_use(std::move(use)), m_node(endText(record, End::Near))
    {
    }

    std::optional<Concern> aboutLoad() const
    {
        for (const auto check :
             {&Concerns::unchecked, &Concerns::jobs, &Concerns::peerJobs, &Concerns::mounts})
            if (auto concern = (this->*check)())
                return concern;
        return std::nullopt;
    }

    std::optional<Concern> aboutPull() const
    {
        for (const auto check : {&Concerns::aboutLoad, &Concerns::login, &Concerns::manager,
                                 &Concerns::module, &Concerns::undrained})
            if (auto concern = (this->*check)())
                return concern;
        return std::nullopt;
    }

    std::optional<Concern> aboutPullBetweenSwitches() const
    {
        const std::string ends = fmt::format("{} and {}", m_node, endText(m_record, End::Far));
        auto concern =
            needsYes(confirmStep(step_id::switchLink, "Switch link",
                                 fmt::format("Confirm that this link between {} may go down.", ends),
                                 "Jobs on many nodes may use it. They stall until the subnet manager has "
                                 "routed around it, and "
                                 "are cut off if it is the only way."),
                     fmt::format("The link between {} may not go down.", ends));
        return concern ? concern : module();
    }

private:
    std::optional<Concern> needsYes(Step step, std::string whyRefused) const
    {
        const auto answer = m_record.confirmed(step.id);
        step.reason += noEndsTheCase;
        if (!answer)
            return step;
        return *answer ? std::nullopt : std::optional<Concern>(Refusal{std::move(whyRefused)});
    }

    std::optional<Concern> unchecked() const
    {
        if (m_use.unchecked.empty())
            return std::nullopt;
        return needsYes(
            confirmStep(step_id::nodeUnchecked, "Node in use?",
                        fmt::format("Confirm that {} runs no jobs and may lose its link.", m_node),
                        m_use.unchecked),
            fmt::format("It wasn't confirmed that {} may be disturbed.", m_node));
    }

    /// A yes that was given when the jobs had ended doesn't cover later ones.
    bool jobsMayBeDisturbed() const
    {
        return std::any_of(m_record.steps.begin(), m_record.steps.end(), [](const StepRecord& each) {
            return each.step.id == step_id::jobsRunning && each.done() &&
                   each.answer->value.basis == Basis::Stated;
        });
    }

    Step drainStep(std::string reason) const
    {
        Step step =
            confirmStep(step_id::drainNode, "Drain node",
                        fmt::format("Have a Slurm administrator drain {}.", m_node), std::move(reason));
        step.command = drainCommand(m_use, m_record.opening.id);
        return step;
    }

    Step jobsStep(bool drainFailed) const
    {
        Step step = confirmStep(
            step_id::jobsRunning, "Jobs running",
            fmt::format("{} runs {}. Go on all the same?", m_node, countText(m_use.jobs.size(), "job")),
            fmt::format("Test traffic slows {}, and pulling the cable can kill it. {}", jobsText(m_use.jobs),
                        drainFailed ? "Slurm doesn't show the node as draining, so no ends the case."
                        : m_use.outOfService() ? "The node is draining: say no to wait for that."
                                               : "Say no to drain the node and wait."));
        if (!m_use.outOfService())
            step.command = drainCommand(m_use, m_record.opening.id);
        return step;
    }

    std::optional<Concern> jobs() const
    {
        if (m_use.jobs.empty() || jobsMayBeDisturbed())
            return std::nullopt;
        int refusals = 0;
        const StepRecord* last = nullptr;
        for (const StepRecord& each : std::span(m_record.steps).subspan(m_record.stepsUpToHandling)) {
            if (each.answer && each.step.id == step_id::jobsRunning)
                refusals = each.done() ? 0 : refusals + 1;
            if (each.answer && (each.step.id == step_id::jobsRunning || each.step.id == step_id::drainNode))
                last = &each;
        }
        if (!last || refusals == 0)
            return jobsStep(false);
        if (m_use.outOfService())
            return WaitForDrain{fmt::format("Waiting for {} on {} to end", jobsText(m_use.jobs), m_node)};
        if (last->done())
            return jobsStep(true);
        if (last->step.id == step_id::jobsRunning && refusals == 1)
            return drainStep("Then no new job starts there, and the case waits for those that run." +
                             std::string(noEndsTheCase));
        return Refusal{fmt::format("{} runs {}, which may not be disturbed.", m_node, jobsText(m_use.jobs))};
    }

    std::optional<Concern> undrained() const
    {
        if (m_use.slurmState.empty() || m_use.outOfService() || jobsMayBeDisturbed() ||
            m_record.confirmed(step_id::drainNode).has_value())
            return std::nullopt;
        return drainStep(
            "It runs no job now, but Slurm may start one while the cable is out. Without a drain, "
            "the case goes on and warns if one starts.");
    }

    std::optional<Concern> peerJobs() const
    {
        if (m_use.peerJobs.empty() || !m_record.current->can(Measure::Traffic))
            return std::nullopt;
        const std::string& peer = m_record.opening.target.peer;
        return needsYes(confirmStep(step_id::peerJobsRunning, "Peer in use",
                                    fmt::format("The peer, {}, runs {}. Use it all the same?", peer,
                                                countText(m_use.peerJobs.size(), "job")),
                                    fmt::format("Test traffic takes one CPU and much of the link from {}.",
                                                jobsText(m_use.peerJobs))),
                        fmt::format("The peer, {}, is in use. Start a case with an idle one.", peer));
    }

    std::optional<Concern> mounts() const
    {
        if (m_use.mounts.empty())
            return std::nullopt;
        return needsYes(
            confirmStep(step_id::fabricMounts, "Mounts",
                        fmt::format("Confirm that {} may lose {} for a while.", m_node, someOf(m_use.mounts)),
                        "That is mounted over the fabric. Whatever uses it hangs while the cable is out, and "
                        "unwritten data can be lost: unmount it first if you can."),
            fmt::format("{} may not lose {}.", m_node, someOf(m_use.mounts)));
    }

    std::optional<Concern> login() const
    {
        if (!m_use.carriesLogin)
            return std::nullopt;
        return needsYes(
            confirmStep(step_id::loginOnLink, "Login on link",
                        fmt::format("The login to {} runs over this link. Pull it all the same?", m_node),
                        "Contact is lost while the cable is out, and for good if the link doesn't come back. "
                        "The node's management address avoids that."),
            fmt::format("The login to {} runs over this link. Connect by its management address.", m_node));
    }

    std::optional<Concern> manager() const
    {
        if (!m_use.runsSubnetManager)
            return std::nullopt;
        return needsYes(
            confirmStep(
                step_id::subnetManager, "Subnet manager",
                fmt::format("A subnet manager runs on this port of {}. Pull it all the same?", m_node),
                "Unless another takes over, no link of the whole fabric can come up, and nothing is "
                "routed anew, while the cable is out."),
            "A subnet manager runs on this link. Move it to another node first.");
    }

    std::optional<Concern> module() const
    {
        const auto sharers = linksSharingThePlug(m_record);
        if (sharers.empty())
            return std::nullopt;
        return needsYes(
            confirmStep(
                step_id::sharedModule, "Shared plug",
                fmt::format("Confirm that {} may go down too.", someOf(sharers)),
                fmt::format("One module or splitter in {} carries these links and this one. Drain what "
                            "they lead to first.",
                            endText(m_record, End::Far))),
            fmt::format("The link shares its plug with {}, which may not go down.", someOf(sharers)));
    }

    const CaseRecord& m_record;
    NodeUse m_use;
    std::string m_node;
};

} // namespace

std::optional<Concern> concernAbout(Act act, const CaseRecord& record)
{
    const char* unasked = record.opening.byPhone
                              ? "Nothing can be checked by phone. Ask about jobs, mounts over the fabric, a "
                                "subnet manager on the node, and other links in the same plug."
                              : "The node can't be asked.";
    const Concerns concerns(record, lastNodeUse(record).value_or(NodeUse{.unchecked = unasked}));
    if (betweenSwitches(record))
        return act == Act::Load ? std::nullopt : concerns.aboutPullBetweenSwitches();
    return act == Act::Load ? concerns.aboutLoad() : concerns.aboutPull();
}

bool nodeShowsStep(const CaseRecord& record, const Step& step)
{
    if (step.id == step_id::wrongCable)
        return linksStillDown(record).empty();
    if (step.id != step_id::jobsRunning && step.id != step_id::drainNode)
        return false;
    const auto use = lastNodeUse(record);
    return use && use->unchecked.empty() &&
           (step.id == step_id::jobsRunning ? use->jobs.empty() : use->outOfService());
}

} // namespace lt
