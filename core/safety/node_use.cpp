#include "safety/node_use.h"

#include "base/i18n.h"
#include "base/numbers.h"
#include "base/text.h"
#include "casefile/tool_history.h"
#include "nodetools/device_script.h"
#include "nodetools/script_parts.h"
#include "nodetools/slurm.h"

#include <fmt/core.h>

#include <algorithm>

namespace lt {
namespace {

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
    const auto kind = rest.substr(0, rest.find(' '));
    if (key == "mount")
        use.mounts.push_back(
            fmt::format("{} ({})", tools::shortText(rest.substr(kind.size())), tools::shortText(kind)));
    else if (key == "login")
        use.carriesLogin = true;
    else if (key == "manager")
        use.runsSubnetManager = managerIn(rest);
}

} // namespace

std::string nodeUseScript(const CaseRecord& record)
{
    const Target& target = record.opening.target;
    const Fabric fabric = record.current->fabric;
    return fmt::format("{}{}{}{}{}echo end\n", tools::deviceScript(record.current->nearEnd),
                       tools::slurm::workloadScript(target.host, target.peer), tools::routeFunctions,
                       linkUseScript,
                       fabric == Fabric::InfiniBand || fabric == Fabric::OmniPath ? managerScript : "");
}

NodeUse nodeUseIn(const event::ToolRan& ran)
{
    NodeUse use{tools::slurm::workloadIn(ran.out)};
    bool whole = false;
    for (const auto line : piecesOf(ran.out, "\n")) {
        const auto key = line.substr(0, line.find(' '));
        whole = key == "end";
        addLine(use, key, trimmed(line.substr(key.size())));
    }
    if (!whole)
        use.unchecked = i18n("The check didn't finish.") + " " +
                        tools::shortText(ran.failure.empty() ? ran.err : ran.failure);
    return use;
}

std::optional<NodeUse> lastNodeUse(const CaseRecord& record)
{
    const auto* last = lastRunOf(record, nodeUseToolId);
    return last ? std::optional(nodeUseIn(last->value)) : std::nullopt;
}

NodeUse nodeUseAt(const CaseRecord& record, Instant at)
{
    const auto run = std::find_if(record.tools.rbegin(), record.tools.rend(), [at](const auto& each) {
        return each.value.id == nodeUseToolId && each.at <= at;
    });
    return run == record.tools.rend() ? NodeUse() : nodeUseIn(run->value);
}

const Timed<Finding>* schedulerSilence(const CaseRecord& record)
{
    const auto* run = lastRunOf(record, nodeUseToolId);
    const auto told = std::find_if(record.findings.rbegin(), record.findings.rend(),
                                   [](const auto& each) { return each.value.id == schedulerSilentId; });
    return run && told != record.findings.rend() && told->at > run->at ? &*told : nullptr;
}

bool jobsNeedAFreshLook(const CaseRecord& record)
{
    const auto* run = lastRunOf(record, nodeUseToolId);
    return run && !record.trials.empty() && !record.openTrial() &&
           run->at < std::min(record.trials.back().until, record.lastAt) && nodeUseIn(run->value).inService &&
           !schedulerSilence(record);
}

} // namespace lt
