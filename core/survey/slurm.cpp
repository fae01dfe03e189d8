#include "survey/slurm.h"

#include "base/host_name.h"
#include "base/i18n.h"
#include "base/text.h"
#include "nodetools/script_parts.h"
#include "rack/launch.h"
#include "ssh/child.h"
#include "ssh/quote.h"
#include "survey/hosts.h"

#include <fmt/core.h>

#include <unordered_set>

namespace lt::survey {

Result<std::vector<std::string>> slurmHosts(const Request& request, ssh::Session* via,
                                            const ssh::Cancellation& cancellation)
{
    constexpr std::string_view start = "linktriage-hosts\n";
    const bool job = request.hostsBy == HostsBy::Job;
    const std::string name = printable(request.hosts);
    const std::string what =
        job ? i18nc("of Slurm", "job \"%1\"", name) : i18nc("of Slurm", "partition \"%1\"", name);
    if (trimmed(request.hosts).empty())
        return badInput(job ? i18n("No job is named.") : i18n("No partition is named."),
                        i18n("Give it as Slurm shows it."));
    // squeue forgets a job soon after its end, and the accounts don't.
    const std::string script = fmt::format(
        "{}name={}; printf '{}'; {}", tools::slurmFunctions, ssh::shellQuote(request.hosts), start,
        job ? R"(squeue -h -o %N --jobs="$name" | grep . || sacct -n -X -P -o NodeList --jobs="$name")"
            : R"(sinfo -h -o %N --partition="$name")");
    const auto said =
        via ? via->run("exec sh", script + '\n', request.timeout).map([](const ssh::CommandResult& result) {
            return ssh::ToolOutput{result.status, result.out, lastComplaint(result.err)};
        })
            : ssh::runTool({"sh"}, script + '\n', cancellation);
    if (!said)
        return failure(said.error());

    const std::string where = via ? request.via : i18n("this machine");
    if (said->status == 127)
        return failure(i18n("Slurm's commands are not on %1.", where),
                       i18n("Name a head node that has them (--via)."));
    if (said->status != 0)
        return failure(i18n("Slurm on %1 doesn't tell the nodes of %2: %3.", where, what, said->complaint),
                       i18n("Check the name with sinfo or squeue."));
    const auto begins = said->out.find(start);
    const auto list =
        begins == std::string::npos ? "" : trimmed(std::string_view(said->out).substr(begins + start.size()));
    if (list.empty() || list.starts_with("None assigned"))
        return badInput(i18n("Slurm has no nodes for %1.", what),
                        i18n("Check the name with sinfo or squeue."));
    // The hosts are entered as the head node was.
    return expandHosts(list).map([&](std::vector<std::string> hosts) {
        for (std::string& host : hosts)
            host.insert(0, userPrefixOf(request.via));
        return hosts;
    });
}

Result<std::vector<std::string>> hostsWithJobs(ssh::Session& node, const std::vector<std::string>& hosts)
{
    constexpr std::string_view jobsScript = R"sh(
command -v squeue >/dev/null || exit 0
said=$(timeout 15 squeue -h -a -o 'linktriage-job %N' 2>&1 </dev/null) || no_slurm_here "$said" ||
    { printf '%s\n' "${said:-no answer}" >&2; exit 1; }
printf '\n%s\n' "$said"
)sh";
    constexpr std::string_view lead = "linktriage-job ";
    const auto said = node.run("exec sh", fmt::format("{}{}", tools::slurmFunctions, jobsScript));
    if (!said)
        return failure(said.error());
    if (said->status != 0)
        return failure(i18n("Slurm doesn't answer: %1.", lastComplaint(said->err)), "");

    std::unordered_set<std::string> busy;
    for (const auto line : piecesOf(said->out, "\n")) {
        // A job that is waiting has no nodes yet.
        if (!line.starts_with(lead) || trimmed(line.substr(lead.size())).empty())
            continue;
        auto names = expandHosts(line.substr(lead.size()));
        if (!names)
            return names;
        for (const std::string& name : *names)
            busy.insert(shortNameOf(name));
    }
    auto found = hosts;
    std::erase_if(found, [&](const std::string& host) { return !busy.contains(shortNameOf(host)); });
    return found;
}

} // namespace lt::survey
