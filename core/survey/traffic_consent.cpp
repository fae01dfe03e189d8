#include "survey/traffic_consent.h"

#include "base/i18n.h"
#include "survey/slurm.h"

#include <unordered_set>

namespace lt::survey {

std::vector<std::string> hostsThatMayBeLoaded(SurveyState& state, ssh::Session& node,
                                              std::vector<std::string> hosts)
{
    state.tell(i18n("Asking Slurm for running jobs"));
    const auto busy = hostsWithJobs(node, hosts);
    if (busy && busy->empty())
        return hosts;

    const std::string finding =
        busy ? i18np("Slurm runs jobs on %1 host, %2.", "Slurm runs jobs on %1 hosts, among them %2.",
                     busy->size(), busy->front())
             : busy.error().cause;
    const std::string question = i18n("Test traffic slows running jobs. Send it all the same?");
    if (state.askUser({news::LoginQuestion::Kind::Confirm, node.host(), finding + " " + question}, {})) {
        state.jobsAgreed = JobsAgreed::Present;
        return hosts;
    }

    state.addNote(finding + " " + i18n("No traffic was sent where jobs may run; --despite-jobs allows it."));
    if (!busy)
        return {};
    const std::unordered_set<std::string> spared(busy->begin(), busy->end());
    std::erase_if(hosts, [&](const std::string& host) { return spared.contains(host); });
    return hosts;
}

} // namespace lt::survey
