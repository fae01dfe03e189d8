#include "nodetools/slurm.h"

#include "base/host_name.h"
#include "base/i18n.h"
#include "base/text.h"
#include "ssh/quote.h"

#include <fmt/core.h>

#include <algorithm>

namespace lt::tools::slurm {
namespace {

// A user's SQUEUE_PARTITION and the like would hide jobs, even from `squeue -a`.
constexpr std::string_view environment = R"sh(
PATH=$PATH:/opt/slurm/bin:/cm/shared/apps/slurm/current/bin
unset SLURM_CLUSTERS $(env | sed -n -e 's/^\(SQUEUE_[A-Z0-9_]*\)=.*/\1/p' -e 's/^\(SINFO_[A-Z0-9_]*\)=.*/\1/p')
echo
)sh";

// `ask LABEL COMMAND...` prints the answer's lines behind the label. It returns 1 for a node that Slurm
// doesn't know, and 2 where Slurm fails or is absent. Commands that are missing or belong to no cluster mean
// that it is absent, unless its daemon runs.
constexpr std::string_view askFunction = R"sh(
slurmd_runs() { pgrep -x 'slurmd|slurmstepd' >/dev/null 2>&1 || [ -e /run/slurmd.pid ] || [ -e /run/slurm/slurmd.pid ]; }
ask() {
    label=$1
    shift
    if ! command -v "$1" >/dev/null 2>&1; then
        [ "$1" != squeue ] || slurmd_runs || return 2
        said="$1 is not on the PATH"
    elif said=$(timeout 15 "$@" 2>&1 </dev/null); then
        printf '%s\n' "$said" | sed -e "/^$1:/d" -e '/^ *$/d' -e "s/^/$label /"
        return 0
    fi
    case $said in
        *'Invalid node name'*) return 1 ;;
        *'configuration source'*) slurmd_runs || return 2 ;;
    esac
    printf '%s\n' "${said:-no answer}" | sed -n '$s/^/slurm-failed /p'
    return 2
}
)sh";

// Slurm may know a node by another name than the user does. `look PREFIX NAME...` sets $node and $lines from
// the first name that it knows, or from a later one under which it is busy.
constexpr std::string_view workloadLines = R"sh(
look() {
    prefix=$1 node= lines= tried=
    shift
    for name; do
        if [ "$name" = "${name#=}" ]; then :; elif [ -n "$node" ]; then break; else
            name=$(timeout 15 scontrol show aliases "${name#=}" 2>/dev/null </dev/null | sed -n '1s/ .*//;1p')
        fi
        case "<>$tried" in *"<$name>"*) continue ;; esac
        tried="$tried<$name>"
        found=$(ask "${prefix}job" squeue -h -a -w "$name" -o '%i|%u|%e' &&
            ask "${prefix}state" sinfo -h -a -N -n "$name" -o "$state_format")
        case $? in
            1) continue ;;
            2) printf '%s\n' "$found"; return 1 ;;
        esac
        if printf '%s\n' "$found" | grep -Eq "^$prefix(job |state ($busy_states))"; then
            node=$name lines=$found
            break
        fi
        [ -n "$node" ] || node=$name lines=$found
    done
    printf '%s\n' "$lines" | uniq | tail -n 1000
}
short() { case $1 in *[!0-9.]*) printf '%s' "${1%%.*}" ;; esac; }
own=$(uname -n) state_format='%T|%E'
if look '' "$given" "${own%%.*}" "$own" "=${own%%.*}"; then
    [ -z "$node" ] || printf 'slurm %s\n' "$node"
    state_format=%T
    [ -z "$peer" ] || ! look peer- "$peer" "$(short "$peer")" "=$peer" "=$(short "$peer")" ||
        [ -n "$node" ] || echo peer-unknown
fi
)sh";

// With PrivateData=jobs, only these states show that a node runs another user's job.
constexpr std::string_view busyStates = "allocated|mixed|completing|draining|failing";
constexpr std::string_view statesWithoutNewJobs = "drain|down|fail|maint";
constexpr std::string_view nodesHeading = "linktriage-hosts\n";

/// sinfo may put a sign behind a state: "allocated+".
bool isAmong(std::string_view state, std::string_view states)
{
    const auto each = piecesOf(states, "|");
    return std::any_of(each.begin(), each.end(), [&](auto start) { return state.starts_with(start); });
}

std::pair<std::string_view, std::string_view> cutAt(std::string_view text, char separator)
{
    const auto cut = std::min(text.find(separator), text.size());
    return {text.substr(0, cut), trimmed(text.substr(std::min(cut + 1, text.size())))};
}

Job jobIn(std::string_view text)
{
    auto fields = piecesOf(text, "|");
    fields.resize(3);
    const bool hasEnd = fields[2].find('T') == std::string_view("2031-03-04").size();
    std::string end = hasEnd ? shortText(fields[2].substr(0, 16)) : "";
    std::replace(end.begin(), end.end(), 'T', ' ');
    return {shortText(fields[0]), shortText(fields[1]), end};
}

std::string silenceText(std::string_view complaint)
{
    return i18n("Slurm doesn't answer: %1.", shortText(complaint));
}

std::string nodesScript(const std::string& name, std::string_view command)
{
    return fmt::format("{}name={}; printf '{}'; {}\n", environment, ssh::shellQuote(name), nodesHeading,
                       command);
}

} // namespace

std::string workloadScript(const std::string& host, const std::string& peer)
{
    return fmt::format("given={} peer={} busy_states='{}'{}{}{}", ssh::shellQuote(withoutUser(host)),
                       ssh::shellQuote(withoutUser(peer)), busyStates, environment, askFunction,
                       workloadLines);
}

Workload workloadIn(std::string_view output)
{
    Workload load;
    bool busy = false;
    bool peerBusy = false;
    for (const auto line : piecesOf(output, "\n")) {
        const auto [key, rest] = cutAt(line, ' ');
        if (key == "slurm") {
            load.slurmName = shortText(rest);
        } else if (key == "slurm-failed") {
            load.unchecked = silenceText(rest);
        } else if (key == "state") {
            const auto [state, reason] = cutAt(rest, '|');
            busy = isAmong(state, busyStates);
            load.outOfService = isAmong(state, statesWithoutNewJobs);
            load.inService = !load.outOfService;
            load.drainReason = reason == "none" ? "" : shortText(reason);
        } else if (key == "job") {
            load.jobs.push_back(jobIn(rest));
        } else if (key == "peer-state") {
            peerBusy = isAmong(rest, busyStates);
        } else if (key == "peer-job") {
            load.peerJobs.push_back(jobIn(rest));
        } else if (key == "peer-unknown") {
            load.peerUnknown = true;
        }
    }
    if (busy && load.jobs.empty())
        load.jobs.emplace_back();
    if (peerBusy && load.peerJobs.empty())
        load.peerJobs.emplace_back();
    return load;
}

std::string busyNodesScript()
{
    return fmt::format("{}{}ask job-nodes squeue -h -a -o %N && ask nodes sinfo -h -a -o '%T %N'\nexit 0\n",
                       environment, askFunction);
}

Result<std::vector<std::string>> busyNodesIn(std::string_view output)
{
    std::vector<std::string> lists;
    for (const auto line : piecesOf(output, "\n")) {
        const auto [key, rest] = cutAt(line, ' ');
        if (key == "slurm-failed")
            return failure(silenceText(rest), "");
        if (key == "job-nodes")
            lists.emplace_back(rest);
        else if (key == "nodes" && isAmong(rest, busyStates))
            lists.emplace_back(cutAt(rest, ' ').second);
    }
    return lists;
}

std::string jobNodesScript(const std::string& job)
{
    // squeue forgets a job soon after its end, and the accounts don't.
    return nodesScript(
        job, R"(squeue -h -o %N --jobs="$name" | grep . || sacct -n -X -P -o NodeList --jobs="$name")");
}

std::string partitionNodesScript(const std::string& partition)
{
    return nodesScript(partition, R"(sinfo -h -o %N --partition="$name")");
}

std::string_view nodesIn(std::string_view output)
{
    const auto begins = output.find(nodesHeading);
    const auto list =
        begins == std::string_view::npos ? "" : trimmed(output.substr(begins + nodesHeading.size()));
    return list.starts_with("None assigned") ? "" : list;
}

std::string drainCommand(const std::string& node, const std::string& reason)
{
    return fmt::format("scontrol update NodeName={} State=DRAIN Reason={}", ssh::shellWord(node),
                       ssh::shellWord(reason));
}

std::string resumeCommand(const std::string& node)
{
    return fmt::format("scontrol update NodeName={} State=RESUME", ssh::shellWord(node));
}

} // namespace lt::tools::slurm
