#include "schedulers/workload.h"

#include "base/i18n.h"
#include "base/text.h"
#include "schedulers/scheduler.h"

#include <algorithm>

namespace lt::schedulers {

std::string doubtAbout(const Workload& workload)
{
    if (!workload.unchecked.empty() || !workload.nodeUnknown)
        return workload.unchecked;
    return i18n("%1 answers, but doesn't know the node.", titleOf(workload.scheduler));
}

std::string titleOf(SchedulerId scheduler)
{
    return std::string(schedulerOf(scheduler).title);
}

std::vector<Job> jobsBeyond(std::vector<Job> jobs, const std::vector<Job>& known)
{
    // A job's end moves when its limit is raised.
    std::erase_if(jobs, [&](const Job& job) {
        return std::any_of(known.begin(), known.end(), [&](const Job& each) { return each.id == job.id; });
    });
    return jobs;
}

std::string jobsText(const std::vector<Job>& jobs)
{
    if (jobs.size() == 1 && jobs.front().id.empty())
        return i18n("a job that is hidden from this account");
    std::vector<std::string> items;
    items.reserve(jobs.size());
    for (const Job& job : jobs) {
        const auto id =
            job.program.empty() ? job.id : i18nc("a process and its program", "%1 (%2)", job.id, job.program);
        const auto name =
            job.user.empty() ? id : i18nc("a job's number and its user", "%1 of %2", id, job.user);
        items.push_back(job.endsBy.empty() ? name
                                           : i18nc("a job and its end", "%1 (until %2)", name, job.endsBy));
    }
    // TRANSLATORS: %2 is the list of them; %1, their count, may be left out.
    if (!jobs.empty() && !jobs.front().program.empty())
        return i18np("process %2", "processes %2", jobs.size(), someOf(items));
    // TRANSLATORS: %2 is the list of them; %1, their count, may be left out.
    return i18np("job %2", "jobs %2", jobs.size(), someOf(items));
}

std::string shortText(std::string_view text)
{
    constexpr std::size_t longest = 120;
    return printable(trimmed(text).substr(0, longest));
}

} // namespace lt::schedulers
