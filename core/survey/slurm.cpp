#include "survey/slurm.h"

#include "base/text.h"
#include "rack/launch.h"
#include "ssh/child.h"
#include "ssh/quote.h"
#include "survey/hosts.h"

#include <fmt/core.h>

namespace lt::survey {

Result<std::vector<std::string>> slurmHosts(const Request& request, ssh::Session* via,
                                            const ssh::Cancellation& cancellation)
{
    constexpr std::string_view start = "linktriage-hosts\n";
    const bool job = request.hostsBy == HostsBy::Job;
    const std::string what = fmt::format("{} \"{}\"", job ? "job" : "partition", printable(request.hosts));
    if (trimmed(request.hosts).empty())
        return badInput(fmt::format("No {} is named.", job ? "job" : "partition"),
                        "Give it as Slurm shows it.");
    // squeue forgets a job soon after its end, and the accounts don't.
    const std::string script = fmt::format(
        "name={}; printf '{}'; {}", ssh::shellQuote(request.hosts), start,
        job ? R"(squeue -h -o %N --jobs="$name" | grep . || sacct -n -X -P -o NodeList --jobs="$name")"
            : R"(sinfo -h -o %N --partition="$name")");
    const auto said =
        via ? via->run("exec sh", script + '\n', request.timeout).map([](const ssh::CommandResult& result) {
            return ssh::ToolOutput{result.status, result.out, lastComplaint(result.err)};
        })
            : ssh::runTool({"sh"}, script + '\n', cancellation);
    if (!said)
        return failure(said.error());

    const std::string where = via ? request.via : "this machine";
    if (said->status == 127)
        return failure(fmt::format("Slurm's commands are not on {}.", where),
                       "Name a head node that has them (--via).");
    if (said->status != 0)
        return failure(
            fmt::format("Slurm on {} doesn't tell the nodes of {}: {}.", where, what, said->complaint),
            "Check the name with sinfo or squeue.");
    const auto begins = said->out.find(start);
    const auto list =
        begins == std::string::npos ? "" : trimmed(std::string_view(said->out).substr(begins + start.size()));
    if (list.empty() || list.starts_with("None assigned"))
        return badInput(fmt::format("Slurm has no nodes for {}.", what),
                        "Check the name with sinfo or squeue.");
    // The hosts are entered as the head node was.
    return expandHosts(list).map([&](std::vector<std::string> hosts) {
        for (std::string& host : hosts)
            host.insert(0, request.via.substr(0, request.via.rfind('@') + 1));
        return hosts;
    });
}

} // namespace lt::survey
