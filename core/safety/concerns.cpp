#include "safety/concerns.h"

#include "base/i18n.h"
#include "base/text.h"
#include "casefile/naming.h"
#include "safety/other_links.h"

#include <algorithm>

namespace lt {
namespace {

std::string withWhatNoMeans(const std::string& reason)
{
    return reason + " " + i18n("No ends the case; to come back later, close it instead.");
}

std::string someOf(std::vector<std::string> items)
{
    constexpr std::size_t mostNamed = 4;
    if (const auto count = items.size(); count > mostNamed) {
        items.resize(mostNamed - 1);
        items.push_back(i18nc("the last item of a list", "%1 more", count - items.size()));
    }
    return listText(items);
}

std::string jobsText(const std::vector<Job>& jobs)
{
    std::vector<std::string> items;
    items.reserve(jobs.size());
    for (const Job& job : jobs) {
        const auto name =
            job.user.empty() ? job.id : i18nc("a job's number and its user", "%1 of %2", job.id, job.user);
        items.push_back(job.endsBy.empty() ? name
                                           : i18nc("a job and its end", "%1 (until %2)", name, job.endsBy));
    }
    // TRANSLATORS: %2 is the list of them; %1, their count, may be left out.
    return i18np("job %2", "jobs %2", jobs.size(), someOf(items));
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
        const std::string farEnd = endText(m_record, End::Far);
        auto concern = needsYes(
            confirmStep(step_id::switchLink, i18n("Switch link"),
                        i18n("Confirm that this link between %1 and %2 may go down.", m_node, farEnd),
                        i18n("Jobs on many nodes may use it. They stall until the subnet manager has routed "
                             "around it, and are cut off if it is the only way.")),
            i18n("The link between %1 and %2 may not go down.", m_node, farEnd));
        return concern ? concern : module();
    }

private:
    std::optional<Concern> needsYes(Step step, std::string whyRefused) const
    {
        const auto answer = m_record.confirmed(step.id);
        step.reason = withWhatNoMeans(step.reason);
        if (!answer)
            return step;
        return *answer ? std::nullopt : std::optional<Concern>(Refusal{std::move(whyRefused)});
    }

    std::optional<Concern> unchecked() const
    {
        if (m_use.unchecked.empty())
            return std::nullopt;
        return needsYes(confirmStep(step_id::nodeUnchecked, i18n("Node in use?"),
                                    i18n("Confirm that %1 runs no jobs and may lose its link.", m_node),
                                    m_use.unchecked),
                        i18n("It wasn't confirmed that %1 may be disturbed.", m_node));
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
        Step step = confirmStep(step_id::drainNode, i18n("Drain node"),
                                i18n("Have a Slurm administrator drain %1.", m_node), std::move(reason));
        step.command = drainCommand(m_use, m_record.opening.id);
        return step;
    }

    Step jobsStep(bool drainFailed) const
    {
        const std::string ifNo =
            drainFailed            ? i18n("Slurm doesn't show the node as draining, so no ends the case.")
            : m_use.outOfService() ? i18n("The node is draining: say no to wait for that.")
                                   : i18n("Say no to drain the node and wait.");
        Step step = confirmStep(
            step_id::jobsRunning, i18n("Jobs running"),
            i18np("%2 runs %1 job. Go on all the same?", "%2 runs %1 jobs. Go on all the same?",
                  m_use.jobs.size(), m_node),
            i18n("Test traffic slows %1, and pulling the cable can kill it.", jobsText(m_use.jobs)) + " " +
                ifNo);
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
            return WaitForDrain{i18n("Waiting for %1 on %2 to end", jobsText(m_use.jobs), m_node)};
        if (last->done())
            return jobsStep(true);
        if (last->step.id == step_id::jobsRunning && refusals == 1)
            return drainStep(withWhatNoMeans(
                i18n("Then no new job starts there, and the case waits for those that run.")));
        return Refusal{i18n("%1 runs %2, which may not be disturbed.", m_node, jobsText(m_use.jobs))};
    }

    std::optional<Concern> undrained() const
    {
        if (m_use.slurmState.empty() || m_use.outOfService() || jobsMayBeDisturbed() ||
            m_record.confirmed(step_id::drainNode).has_value())
            return std::nullopt;
        return drainStep(
            i18n("It runs no job now, but Slurm may start one while the cable is out. Without a drain, "
                 "the case goes on and warns if one starts."));
    }

    std::optional<Concern> peerJobs() const
    {
        if (m_use.peerJobs.empty() || !m_record.current->can(Measure::Traffic))
            return std::nullopt;
        const std::string& peer = m_record.opening.target.peer;
        return needsYes(
            confirmStep(
                step_id::peerJobsRunning, i18n("Peer in use"),
                i18np("The peer, %2, runs %1 job. Use it all the same?",
                      "The peer, %2, runs %1 jobs. Use it all the same?", m_use.peerJobs.size(), peer),
                i18n("Test traffic takes one CPU and much of the link from %1.", jobsText(m_use.peerJobs))),
            i18n("The peer, %1, is in use. Start a case with an idle one.", peer));
    }

    std::optional<Concern> mounts() const
    {
        if (m_use.mounts.empty())
            return std::nullopt;
        return needsYes(
            confirmStep(
                step_id::fabricMounts, i18n("Mounts"),
                i18n("Confirm that %1 may lose %2 for a while.", m_node, someOf(m_use.mounts)),
                i18n("That is mounted over the fabric. Whatever uses it hangs while the cable is out, and "
                     "unwritten data can be lost: unmount it first if you can.")),
            i18n("%1 may not lose %2.", m_node, someOf(m_use.mounts)));
    }

    std::optional<Concern> login() const
    {
        if (!m_use.carriesLogin)
            return std::nullopt;
        return needsYes(
            confirmStep(
                step_id::loginOnLink, i18n("Login on link"),
                i18n("The login to %1 runs over this link. Pull it all the same?", m_node),
                i18n("Contact is lost while the cable is out, and for good if the link doesn't come back. "
                     "The node's management address avoids that.")),
            i18n("The login to %1 runs over this link. Connect by its management address.", m_node));
    }

    std::optional<Concern> manager() const
    {
        if (!m_use.runsSubnetManager)
            return std::nullopt;
        return needsYes(
            confirmStep(
                step_id::subnetManager, i18n("Subnet manager"),
                i18n("A subnet manager runs on this port of %1. Pull it all the same?", m_node),
                i18n("Unless another takes over, no link of the whole fabric can come up, and nothing is "
                     "routed anew, while the cable is out.")),
            i18n("A subnet manager runs on this link. Move it to another node first."));
    }

    std::optional<Concern> module() const
    {
        const auto sharers = linksSharingThePlug(m_record);
        if (sharers.empty())
            return std::nullopt;
        return needsYes(
            confirmStep(step_id::sharedModule, i18n("Shared plug"),
                        i18n("Confirm that %1 may go down too.", someOf(sharers)),
                        i18n("One module or splitter in %1 carries these links and this one. Drain what "
                             "they lead to first.",
                             endText(m_record, End::Far))),
            i18n("The link shares its plug with %1, which may not go down.", someOf(sharers)));
    }

    const CaseRecord& m_record;
    NodeUse m_use;
    std::string m_node;
};

} // namespace

std::optional<Concern> concernAbout(Act act, const CaseRecord& record)
{
    const std::string unasked =
        record.opening.byPhone
            ? i18n("Nothing can be checked by phone. Ask about jobs, mounts over the fabric, a "
                   "subnet manager on the node, and other links in the same plug.")
            : i18n("The node can't be asked.");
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
