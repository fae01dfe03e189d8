#include "safety/concerns.h"

#include "base/host_name.h"
#include "base/i18n.h"
#include "base/text.h"
#include "casefile/naming.h"
#include "safety/other_links.h"
#include "schedulers/scheduler.h"
#include "schedulers/scripts.h"

#include <algorithm>
#include <functional>

namespace lt {
namespace {

using schedulers::jobsText;

/// Where nothing would tell of a new job, the word that none runs is good for this long.
constexpr std::chrono::hours uncheckedYesLasts(1);

std::string withWhatNoMeans(const std::string& reason)
{
    return reason + " " + i18n("No ends the case; to come back later, close it instead.");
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
             {&Concerns::jobs, &Concerns::peerJobs, &Concerns::unchecked, &Concerns::mounts})
            if (auto concern = (this->*check)())
                return concern;
        return std::nullopt;
    }

    std::optional<Concern> aboutPull() const
    {
        for (const auto check :
             {&Concerns::freshLook, &Concerns::aboutLoad, &Concerns::hiddenJobs, &Concerns::uncheckedAtPull,
              &Concerns::login, &Concerns::manager, &Concerns::module, &Concerns::undrained})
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
    /// Without `yesHolds`, an earlier yes was about something else.
    std::optional<Concern> needsYes(Step step, std::string whyRefused, bool yesHolds = true) const
    {
        const auto answer = m_record.confirmed(step.id);
        step.reason = withWhatNoMeans(step.reason);
        if (!answer || (*answer && !yesHolds))
            return step;
        return *answer ? std::nullopt : std::optional<Concern>(Refusal{std::move(whyRefused)});
    }

    /// The last time that a person agreed to this step, or null. The end of the jobs also completes theirs.
    const StepRecord* lastYes(std::string_view id, std::size_t fromStep = 0) const
    {
        const auto steps = std::span(m_record.steps).subspan(fromStep);
        const auto yes = std::find_if(steps.rbegin(), steps.rend(), [id](const StepRecord& each) {
            return each.step.id == id && each.done() && each.answer->value.basis == Basis::Stated;
        });
        return yes == steps.rend() ? nullptr : &*yes;
    }

    /// Whether all that the node has said after `since` passes the test.
    bool alwaysSince(Instant since, const std::function<bool(const NodeUse&)>& holds) const
    {
        return std::all_of(m_record.tools.begin(), m_record.tools.end(), [&](const auto& run) {
            return run.at <= since || !run.value.use || holds(*run.value.use);
        });
    }

    /// A yes covers the jobs that ran when it was asked for, until the node is seen without them.
    bool jobsAreAgreed(std::string_view id, std::vector<Job> NodeUse::*list) const
    {
        const auto hasThemAll = [&](const NodeUse& use) {
            return schedulers::jobsBeyond(m_use.*list, use.*list).empty();
        };
        const StepRecord* yes = lastYes(id);
        return yes && hasThemAll(nodeUseAt(m_record, yes->askedAt)) &&
               alwaysSince(yes->askedAt,
                           [&](const NodeUse& use) { return !use.unchecked.empty() || hasThemAll(use); });
    }

    /// Test traffic or the MPI check may run there.
    bool usesPeer() const
    {
        return !m_record.opening.target.peer.empty() &&
               (m_record.opening.settings.mpiCheck ||
                (m_record.current && m_record.current->can(Measure::Traffic)));
    }

    std::optional<Concern> needsWordOnJobs(const std::string& why, bool yesHolds) const
    {
        const bool someAreKnown = !m_use.jobs.empty() || (usesPeer() && !m_use.peerJobs.empty());
        const std::string question =
            someAreKnown
                ? i18n("Confirm that no other work would be disturbed, and that %1 may lose its link.",
                       m_node)
            : usesPeer()
                ? i18n("Confirm that %1 and its peer, %2, run no jobs, and that %1 may lose its link.",
                       m_node, m_record.opening.target.peer)
                : i18n("Confirm that %1 runs no jobs and may lose its link.", m_node);
        return needsYes(confirmStep(step_id::nodeUnchecked, i18n("Node in use?"), question, why),
                        i18n("It wasn't confirmed that %1 may be disturbed.", m_node), yesHolds);
    }

    std::string schedulerTitle() const { return schedulers::titleOf(m_use.scheduler); }

    std::string noSchedulerText() const
    {
        return m_use.processesListed
                   ? i18n("No scheduler knows %1, so only work that uses RDMA or a GPU can be seen.", m_node)
                   : i18n("No scheduler knows %1, so its jobs can't be checked.", m_node);
    }

    std::optional<Concern> unchecked() const
    {
        if (m_use.unchecked.empty() && !(m_use.peerUnknown && usesPeer())) {
            if (!m_use.nodeName.empty() || !m_record.current || !m_record.current->can(Measure::Traffic))
                return std::nullopt;
            return needsWordOnJobs(noSchedulerText() + " " +
                                       i18n("Test traffic slows a job, and pulling the cable can kill it."),
                                   true);
        }
        const StepRecord* yes = lastYes(step_id::nodeUnchecked);
        return needsWordOnJobs(m_use.unchecked.empty()
                                   ? i18n("%1 has no node named %2, so its jobs can't be checked.",
                                          schedulerTitle(), withoutUser(m_record.opening.target.peer))
                                   : m_use.unchecked,
                               yes && alwaysSince(yes->answer->at, [](const NodeUse& use) {
                                   return !use.unchecked.empty() || use.peerUnknown;
                               }));
    }

    std::optional<Concern> uncheckedAtPull() const
    {
        const StepRecord* yes = lastYes(step_id::nodeUnchecked);
        const bool recent = yes && m_record.lastAt - yes->answer->at < uncheckedYesLasts;
        if (const auto* silence = schedulerSilence(m_record))
            return needsWordOnJobs(silence->value.text, recent && yes->answer->at >= silence->at);
        if (!m_use.unchecked.empty())
            return needsWordOnJobs(m_use.unchecked, recent);
        if (m_use.nodeName.empty())
            return needsWordOnJobs(noSchedulerText() + " " + i18n("Pulling the cable can kill a job."),
                                   recent);
        return std::nullopt;
    }

    std::optional<Concern> freshLook() const
    {
        if (!jobsNeedAFreshLook(m_record))
            return std::nullopt;
        return WaitForDrain{i18n("Checking what else uses the node")};
    }

    std::string drainCommand() const
    {
        return schedulers::schedulerOf(m_use.scheduler)
            .drainCommand(m_use.nodeName, std::string(schedulers::drainReasonStart) + m_record.opening.id);
    }

    std::string withDrainNote(const std::string& text) const
    {
        const auto note = schedulers::schedulerOf(m_use.scheduler).drainNote;
        return note && !m_use.jobs.empty() ? text + " " + note() : text;
    }

    Step drainStep(std::string reason) const
    {
        Step step = confirmStep(step_id::drainNode, i18n("Drain node"),
                                i18n("Have an administrator drain %1 in %2.", m_node, schedulerTitle()),
                                std::move(reason));
        step.command = drainCommand();
        return step;
    }

    Step jobsStep(bool drainFailed) const
    {
        const std::string ifNo =
            m_use.nodeName.empty() ? withWhatNoMeans(i18n("The case goes on by itself once that has ended."))
            : drainFailed
                ? i18n("%1 doesn't show the node as draining, so no ends the case.", schedulerTitle())
            : m_use.outOfService ? i18n("The node is draining: say no to wait for that.")
                                 : i18n("Say no to drain the node and wait.");
        Step step = confirmStep(
            step_id::jobsRunning, i18n("Jobs running"),
            i18np("%2 runs %1 job. Go on all the same?", "%2 runs %1 jobs. Go on all the same?",
                  m_use.jobs.size(), m_node),
            i18n("Test traffic slows %1, and pulling the cable can kill it.", jobsText(m_use.jobs)) + " " +
                ifNo);
        if (!m_use.outOfService && !m_use.nodeName.empty())
            step.command = drainCommand();
        return step;
    }

    std::optional<Concern> jobs() const
    {
        if (m_use.jobs.empty() || jobsAreAgreed(step_id::jobsRunning, &NodeUse::jobs))
            return std::nullopt;
        return jobsInTheWay();
    }

    /// One hidden job can follow another unseen, so each pull needs its own yes.
    std::optional<Concern> hiddenJobs() const
    {
        if (m_use.jobs.empty() || !m_use.jobs.front().id.empty() ||
            lastYes(step_id::jobsRunning, m_record.stepsUpToHandling))
            return std::nullopt;
        return jobsInTheWay();
    }

    Concern jobsInTheWay() const
    {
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
        if (m_use.outOfService)
            return WaitForDrain{i18n("Waiting for %1 on %2 to end", jobsText(m_use.jobs), m_node)};
        if (last->done())
            return jobsStep(true);
        if (last->step.id == step_id::jobsRunning && refusals == 1 && !m_use.nodeName.empty())
            return drainStep(withWhatNoMeans(
                withDrainNote(i18n("Then no new job starts there, and the case waits for those that run."))));
        return Refusal{i18n("%1 runs %2, which may not be disturbed.", m_node, jobsText(m_use.jobs))};
    }

    std::optional<Concern> undrained() const
    {
        if (!m_use.inService || !m_use.jobs.empty() || m_record.confirmed(step_id::drainNode).has_value())
            return std::nullopt;
        return drainStep(
            i18n("It runs no job now, but %1 may start one while the cable is out. Without a drain, "
                 "the case goes on and warns if one starts.",
                 schedulerTitle()));
    }

    std::optional<Concern> peerJobs() const
    {
        if (m_use.peerJobs.empty() || !usesPeer())
            return std::nullopt;
        const std::string& peer = m_record.opening.target.peer;
        return needsYes(
            confirmStep(
                step_id::peerJobsRunning, i18n("Peer in use"),
                i18np("The peer, %2, runs %1 job. Use it all the same?",
                      "The peer, %2, runs %1 jobs. Use it all the same?", m_use.peerJobs.size(), peer),
                i18n("Test traffic takes one CPU and much of the link from %1.", jobsText(m_use.peerJobs))),
            i18n("The peer, %1, is in use. Start a case with an idle one.", peer),
            jobsAreAgreed(step_id::peerJobsRunning, &NodeUse::peerJobs));
    }

    std::optional<Concern> mounts() const
    {
        if (m_use.mounts.empty())
            return std::nullopt;
        const StepRecord* yes = lastYes(step_id::fabricMounts);
        const auto agreed = yes ? nodeUseAt(m_record, yes->askedAt).mounts : std::vector<std::string>();
        const auto isAgreed = [&](const std::string& mount) {
            return std::find(agreed.begin(), agreed.end(), mount) != agreed.end();
        };
        return needsYes(
            confirmStep(
                step_id::fabricMounts, i18n("Mounts"),
                i18n("Confirm that %1 may lose %2 for a while.", m_node, someOf(m_use.mounts)),
                i18n("That is mounted over the fabric. Whatever uses it hangs while the cable is out, and "
                     "unwritten data can be lost: unmount it first if you can.")),
            i18n("%1 may not lose %2.", m_node, someOf(m_use.mounts)),
            std::all_of(m_use.mounts.begin(), m_use.mounts.end(), isAgreed));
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
    const Concerns concerns(record, lastNodeUse(record).value_or(NodeUse{{.unchecked = unasked}}));
    if (betweenSwitches(record))
        return act == Act::Load ? std::nullopt : concerns.aboutPullBetweenSwitches();
    return act == Act::Load ? concerns.aboutLoad() : concerns.aboutPull();
}

bool nodesAreIdle(const CaseRecord& record)
{
    const auto use = lastNodeUse(record);
    return use && use->jobs.empty() && use->peerJobs.empty() && !schedulerSilence(record);
}

bool nodeShowsStep(const CaseRecord& record, const Step& step)
{
    if (step.id == step_id::wrongCable)
        return linksStillDown(record).empty();
    if (step.id != step_id::jobsRunning && step.id != step_id::drainNode)
        return false;
    const auto use = lastNodeUse(record);
    return use && (use->unchecked.empty() || !use->nodeName.empty()) &&
           (step.id == step_id::jobsRunning ? use->jobs.empty() : use->outOfService);
}

} // namespace lt
