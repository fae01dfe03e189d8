#include "survey/traffic_consent.h"

#include "base/host_name.h"
#include "base/i18n.h"
#include "rack/launch.h"
#include "schedulers/desktop_look.h"
#include "survey/hosts.h"

#include <unordered_set>

namespace lt::survey {
namespace {

/// Its lists hold those of `hosts` that run a job, one each.
Result<schedulers::BusyNodes> busyAmong(const std::vector<std::string>& hosts, ssh::Session& node)
{
    const auto said = node.run("exec sh", schedulers::busyNodesScript());
    if (!said)
        return failure(said.error());
    if (said->status != 0)
        return failure(i18n("The check didn't finish.") + " " + lastComplaint(said->err), "");
    auto busy = schedulers::busyNodesIn(schedulers::DesktopLook(said->out, std::nullopt).output());
    if (!busy)
        return busy;

    std::unordered_set<std::string> shortNames;
    for (const std::string& list : busy->lists) {
        const auto names = expandHosts(list);
        if (!names)
            return failure(names.error());
        for (const std::string& name : *names)
            shortNames.insert(shortNameOf(name));
    }
    busy->lists = hosts;
    std::erase_if(busy->lists,
                  [&](const std::string& host) { return !shortNames.contains(shortNameOf(host)); });
    return busy;
}

} // namespace

std::vector<std::string> hostsThatMayBeLoaded(SurveyState& state, ssh::Session& node,
                                              std::vector<std::string> hosts)
{
    state.tell(i18n("Asking for running jobs"));
    const auto busy = busyAmong(hosts, node);
    if (busy && busy->lists.empty())
        return hosts;

    const std::string finding =
        busy ? i18np("%3 runs jobs on %1 host, %2.", "%3 runs jobs on %1 hosts, among them %2.",
                     busy->lists.size(), busy->lists.front(), schedulers::titleOf(busy->scheduler))
             : busy.error().cause;
    const std::string question = i18n("Test traffic slows running jobs. Send it all the same?");
    if (state.askUser({news::LoginQuestion::Kind::Confirm, node.host(), finding + " " + question}, {})) {
        state.jobsAgreed = JobsAgreed::Present;
        return hosts;
    }

    state.addNote(finding + " " + i18n("No traffic was sent where jobs may run; --despite-jobs allows it."));
    if (!busy)
        return {};
    const std::unordered_set<std::string> spared(busy->lists.begin(), busy->lists.end());
    std::erase_if(hosts, [&](const std::string& host) { return spared.contains(host); });
    return hosts;
}

} // namespace lt::survey
