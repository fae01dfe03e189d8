#include "safety/node_use.h"

#include "base/host_name.h"
#include "base/i18n.h"
#include "base/numbers.h"
#include "base/text.h"
#include "casefile/tool_history.h"
#include "nodetools/device_script.h"
#include "nodetools/script_parts.h"
#include "ssh/quote.h"

#include <fmt/core.h>

#include <algorithm>

namespace lt {
namespace {

// Slurm may know the node by another name than the user does. Jobs under any of them count.
constexpr std::string_view slurmScript = R"sh(
jobs_on() { timeout 15 squeue -h -a -w "$1" -o '%i|%u|%e' 2>&1; }
label() { sed -e '/^squeue:/d' -e '/^ *$/d' -e "s/^/$1 /" | head -n 1000; }
node= jobs= tried=
try_name() {
    case "$tried" in *"<$1>"*) return ;; esac
    tried="$tried<$1>"
    if said=$(jobs_on "$1"); then
        jobs=$(printf '%s\n' "$said" | label job)
        [ -n "$node" ] && [ -z "$jobs" ] || node=$1
        [ -z "$jobs" ]
    else
        ! no_slurm_here "$said" || return 1
        case $said in
            *'Invalid node name'*) ;;
            *) printf '%s\n' "${said:-no answer}" | sed -n '$s/^/slurm-failed /p'; return 1 ;;
        esac
    fi
}
if has squeue; then
    full=$(uname -n)
    try_name "$given" && try_name "${full%%.*}" && try_name "$full" && [ -z "$node" ] &&
        alias=$(timeout 15 scontrol show aliases "${full%%.*}" 2>/dev/null) && [ -n "$alias" ] &&
        try_name "${alias%% *}"
fi
if [ -n "$node" ]; then
    printf 'slurm %s\n%s\n' "$node" "$jobs"
    timeout 15 sinfo -h -a -N -n "$node" -o '%T|%E' 2>/dev/null | head -n 1 | label state
    [ -z "$peer" ] || ! said=$(jobs_on "$peer") || printf '%s\n' "$said" | label peer-job
fi
)sh";

// A mount is never touched, since a dead one would hang; and its options, which may hold secrets, stay here.
// Parallel file systems choose their own paths, so they count whatever the route.
constexpr std::string_view linkUseScript = R"sh(
runs_over_link() {
    [ -n "$nic" ] && [ -n "$1" ] || return 1
    [ "$1" != "$nic" ] && [ "$(cat "/sys/class/net/$1/parent" 2>/dev/null)" != "$nic" ] || return 0
    for lower in $(ls "/sys/class/net/$1" 2>/dev/null | sed -n 's/^lower_//p'); do
        ! runs_over_link "$lower" || return 0
    done
    return 1
}
routed_over_link() { runs_over_link "$(interface_to "$1")"; }
awk '$3 ~ /^(gpfs|beegfs|wekafs|panfs|dvs|fuse\.daos)$/ || $1 ~ /@(o2ib|kfi|gni)/ || $4 ~ /(^|,)(proto=)?rdma/ {
        print "fabric", $3, $2; next }
    match($4, /(^|,)addr=[^,]+/) { server = substr($4, RSTART, RLENGTH); sub(/.*=/, "", server); print server, $3, $2; next }
    match($1, /^[0-9]+\.[0-9]+\.[0-9]+\.[0-9]+/) { print substr($1, 1, RLENGTH), $3, $2 }' /proc/mounts |
    sort | head -n 1000 | while read -r server mount; do
        [ "$server" = "$last" ] || { [ "$server" = fabric ] || routed_over_link "$server"; crosses=$?; }
        last=$server
        [ "$crosses" != 0 ] || printf 'mount %s\n' "$mount"
    done
for used in $(login_interfaces); do
    ! runs_over_link "$used" || { echo login; break; }
done
)sh";

constexpr std::string_view managerScript = R"sh(
at=/sys/class/infiniband/$dev/ports/$port
{ echo manager $(cat "$at/lid") $(cat "$at/sm_lid") $(cat "$at/cap_mask"); } 2>/dev/null
)sh";

std::string shortText(std::string_view text)
{
    constexpr std::size_t longest = 120;
    return printable(trimmed(text).substr(0, longest));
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

/// From the port's LID, its subnet manager's LID, and its capabilities, which also show one on standby.
bool managerIn(std::string_view text)
{
    const auto words = piecesOf(text, " ");
    if (words.size() != 3)
        return false;
    const auto numberAt = [&](std::size_t word) {
        return decimalOrHexIn<std::uint32_t>(words[word]).value_or(0);
    };
    constexpr std::uint32_t isSubnetManager = 2;
    return (numberAt(0) != 0 && numberAt(1) == numberAt(0)) || (numberAt(2) & isSubnetManager) != 0;
}

void addLine(NodeUse& use, std::string_view key, std::string_view rest)
{
    const auto split = [rest](char at) {
        const auto cut = std::min(rest.find(at), rest.size());
        return std::pair(shortText(rest.substr(0, cut)),
                         shortText(rest.substr(std::min(cut + 1, rest.size()))));
    };
    if (key == "slurm")
        use.slurmName = shortText(rest);
    else if (key == "slurm-failed")
        use.unchecked = i18n("Slurm doesn't answer: %1.", shortText(rest));
    else if (key == "state")
        std::tie(use.slurmState, use.slurmReason) = split('|');
    else if (key == "job")
        use.jobs.push_back(jobIn(rest));
    else if (key == "peer-job")
        use.peerJobs.push_back(jobIn(rest));
    else if (key == "mount")
        use.mounts.push_back(fmt::format("{} ({})", split(' ').second, split(' ').first));
    else if (key == "login")
        use.carriesLogin = true;
    else if (key == "manager")
        use.runsSubnetManager = managerIn(rest);
}

} // namespace

bool NodeUse::outOfService() const
{
    constexpr std::array states{"drain", "down", "fail", "maint"};
    return std::any_of(states.begin(), states.end(),
                       [this](const char* state) { return slurmState.starts_with(state); });
}

std::string nodeUseScript(const CaseRecord& record)
{
    const Target& target = record.opening.target;
    const Fabric fabric = record.current->fabric;
    return fmt::format("{}given={} peer={}{}{}{}{}{}echo end\n", tools::deviceScript(record.current->nearEnd),
                       ssh::shellQuote(withoutUser(target.host)), ssh::shellQuote(withoutUser(target.peer)),
                       tools::slurmFunctions, slurmScript, tools::routeFunctions, linkUseScript,
                       fabric == Fabric::InfiniBand || fabric == Fabric::OmniPath ? managerScript : "");
}

NodeUse nodeUseIn(const event::ToolRan& ran)
{
    NodeUse use;
    bool whole = false;
    for (const auto line : piecesOf(ran.out, "\n")) {
        const auto key = line.substr(0, line.find(' '));
        whole = key == "end";
        addLine(use, key, trimmed(line.substr(key.size())));
    }
    if (use.slurmReason == "none")
        use.slurmReason.clear();
    if (!whole)
        use.unchecked =
            i18n("The check didn't finish.") + " " + shortText(ran.failure.empty() ? ran.err : ran.failure);
    return use;
}

std::optional<NodeUse> lastNodeUse(const CaseRecord& record)
{
    const auto* last = lastRunOf(record, nodeUseToolId);
    return last ? std::optional(nodeUseIn(last->value)) : std::nullopt;
}

std::string drainCommand(const NodeUse& use, const std::string& caseId)
{
    return fmt::format("scontrol update NodeName={} State=DRAIN Reason={}", ssh::shellWord(use.slurmName),
                       ssh::shellWord("LinkTriage " + caseId));
}

std::string resumeCommand(const NodeUse& use)
{
    return fmt::format("scontrol update NodeName={} State=RESUME", ssh::shellWord(use.slurmName));
}

} // namespace lt
