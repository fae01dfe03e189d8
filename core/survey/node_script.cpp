#include "survey/node_script.h"

#include "base/host_name.h"
#include "base/numbers.h"
#include "base/text.h"
#include "nodetools/interfaces.h"
#include "nodetools/lldp.h"
#include "nodetools/reading.h"
#include "ssh/quote.h"
#include "survey/hosts.h"

#include <fmt/core.h>

#include "nodetools/script_parts.h"
#include <algorithm>

namespace lt::survey {
namespace {

using formats::PortReport;

constexpr std::size_t mostPortsOfANode = 128;

// Each tool's output follows a heading of its own. A virtual function's counters stay at zero whatever the
// cable does, and a RoCE port's physical counters are its interface's.
constexpr std::string_view portsScript = R"sh(
PATH=$PATH:/usr/sbin:/sbin:/opt/gm/bin:/opt/mx/bin LC_ALL=C
export PATH LC_ALL
limit=$(command -v timeout) && limit="$limit 5"
heading() { printf '\n==== %s\n' "$*"; }
tool() { heading "$1"; shift; $limit "$@"; }
ask() { program=$1; shift; $limit "$program" -C "$device" -P "$port" -t 400 "$@"; }
field() { sed -n "s/^$1:\.*//p"; }
far_end() {
    info=$(ask smpquery -D nodeinfo "0,$port") || { ! ask smpquery -D nodeinfo 0 >/dev/null || heading silent; return; }
    far=$(echo "$info" | field LocalPort)
    heading far; echo "$info"
    heading far; ask smpquery -D nodedesc "0,$port"
    case $info in *Switch*) at=0 ;; *) return ;; esac
    lid=$(ask smpquery -D portinfo "0,$port" "$at" | field Lid)
    [ "${lid:-0}" = 0 ] || { heading far; ask perfquery "$lid" "$far" && heading far && ask perfquery -x "$lid" "$far"; }
}
rdma_ports() {
    for device in $(ls /sys/class/infiniband >/dev/null && rdma_devices || ibstat -l); do
        d=/sys/class/infiniband/$device
        [ ! -d "$d/device/physfn" ] && ! manages_nvlink "$device" || continue
        for port in $(ls "$d/ports" || ibstat "$device" | sed -n 's/^[[:space:]]*Port \([0-9]*\):$/\1/p'); do
            p=$d/ports/$port
            grep -qs Ethernet "$p/link_layer" && continue
            heading port rdma "$device" "$port"
            if [ -d "$p/counters" ]; then
                tool near grep -s . /dev/null "$d/node_guid" "$p/state" "$p/phys_state" "$p/rate" "$p"/counters/*
            else
                tool near ibstat "$device" "$port"
                heading near; ask smpquery -D portinfo 0 "$port"
                heading near; ask perfquery && heading near && ask perfquery -x
            fi
            case $device in hfi1*) ;; *) far_end ;; esac
        done
    done
}
interface() {
    d=/sys/class/net/$1
    heading port net "$1"
    heading near
    grep -s . /dev/null "$d/operstate" "$d/speed" "$d/carrier_down_count" "$d"/statistics/* | sed s/:lowerlayerdown/:down/
    tool near ethtool "$1"
    tool near ethtool -I --show-fec "$1"
    tool near ethtool -S "$1"
    tool lldp lldpctl -f keyvalue "$1"
}
myrinet() {
    counters=$(board=0 later_board= $limit sh -c "$2") && heading port myrinet "$1" && heading near && echo "$counters"
}
all_ports() {
    rdma_ports
    interfaces | while read -r name words; do
        case "$name $words " in -*) ;; *" physical "*) interface "$name" </dev/null ;; esac
    done
    myrinet mx0 "$mx_counters" || myrinet gm0 "$gm_counters"
}
{
    heading boot "$(cat /proc/sys/kernel/random/boot_id)"
    if [ -z "$only" ]; then all_ports; elif [ -d "/sys/class/net/$only" ]; then interface "$only"; fi
    heading end
    exit
} </dev/null 2>/dev/null
)sh";

/// What the tools have said of one port.
struct PortOutput {
    std::string kind;
    std::string device;
    int port = 1;
    PerEnd<PortReport> reports;
    PerEnd<std::string> origins; ///< The tools that gave counters.
    std::optional<Endpoint> neighbour;
    bool farEndIsSilent = false; ///< The node may send queries, and none across the cable was answered.
};

std::string oneWord(std::string_view text)
{
    return printable(text.substr(0, 64));
}

void addSection(PortOutput& port, std::string_view heading, std::string_view text)
{
    if (heading == "lldp") {
        port.neighbour = tools::neighbourIn(text, port.device);
        return;
    }
    const End end = heading == "far" ? End::Far : End::Near;
    const PortReport report = formats::onePort(formats::parse(text));
    formats::absorb(port.reports[end], report);
    port.farEndIsSilent = port.farEndIsSilent || heading == "silent";
    if (!report.counters.empty())
        port.origins[end].append(" ").append(nameOf(report.tool));
}

std::optional<Readings> errorsOf(PortReport report, Fabric fabric)
{
    report.fabric = fabric;
    Readings readings = formats::evidenceIn(report);
    if (!tools::countsErrors(readings))
        return std::nullopt;
    std::erase_if(readings, [](const auto& entry) {
        const auto* info = counterNamed(entry.first);
        return !info || !info->trouble;
    });
    return readings;
}

MarginSeen marginIn(const PortReport& report)
{
    MarginSeen seen;
    if (report.counters.contains(counter::correctedBits))
        for (const std::string_view name : {counter::correctedBits, counter::bitsIn})
            if (const auto found = report.counters.find(name); found != report.counters.end())
                seen.counters.insert(*found);
    return seen;
}

void addPort(Ledger& ledger, const std::string& host, const std::string& boot, const PortOutput& port,
             bool margin)
{
    const PortReport& near = port.reports[End::Near];
    const PortReport& far = port.reports[End::Far];
    LinkSeen link{.fabric = port.kind == "net"                ? Fabric::Ethernet
                            : port.kind == "myrinet"          ? Fabric::Myrinet
                            : port.device.starts_with("hfi1") ? Fabric::OmniPath
                                                              : Fabric::InfiniBand,
                  .state = near.link.state,
                  .rate = near.link.rate,
                  .expectedRate = near.expectedRate};
    // Myrinet's counters don't tell the link's state.
    if (link.fabric == Fabric::Myrinet)
        link.state = PortState::Active;
    link.a = {{ledger.nodeFor({withoutUser(host), port.device}), port.port},
              boot + port.origins[End::Near],
              errorsOf(near, link.fabric),
              margin ? marginIn(near) : MarginSeen()};

    if (const auto& seen = port.neighbour; seen && seen->isSwitch) {
        link.b = {{ledger.nodeFor({.name = seen->node, .isSwitch = true}), seen->port, seen->label}};
    } else if (seen) {
        link.b = {{ledger.nodeFor({shortNameOf(seen->node), seen->label}), 1}};
    } else if (const Endpoint& end = far.endpoint; !end.guid.empty() && end.port > 0) {
        const Node node{end.node.empty() ? end.guid : oneWord(end.node), "", end.guid, end.isSwitch};
        link.b = {{ledger.nodeFor(node), end.port}, port.origins[End::Far], errorsOf(far, link.fabric)};
        // So that it counts as tried, and unread.
        if (end.isSwitch && link.state == PortState::Active && link.b->origin.empty())
            link.b->origin = "perfquery";
    } else if (port.farEndIsSilent && link.state == PortState::Active) {
        link.state = PortState::Unknown;
    }
    ledger.add(std::move(link));
}

} // namespace

std::string nodeScript(const tools::SiteCommands& commands, const std::string& interface)
{
    return fmt::format("only={} mx_counters={} gm_counters={}\ninterfaces() ({}\n){}{}",
                       ssh::shellQuote(interface), ssh::shellQuote(commands.mx.counters),
                       ssh::shellQuote(commands.gm.counters), tools::interfacesScript(),
                       tools::deviceFunctions, portsScript);
}

std::size_t addNodeOutput(Ledger& ledger, const std::string& host, std::string_view output, bool margin)
{
    constexpr std::string_view mark = "\n==== ";
    std::vector<PortOutput> ports;
    std::string boot;
    for (auto at = output.find(mark); at != std::string_view::npos && ports.size() <= mostPortsOfANode;) {
        const auto next = output.find(mark, at + 1);
        const auto section = output.substr(at + mark.size(), next - at - mark.size());
        at = next;
        const auto heading = section.substr(0, section.find('\n'));
        const auto words = piecesOf(heading, " ");
        if (heading.starts_with("boot"))
            boot = oneWord(heading);
        else if (words.size() >= 3 && words[0] == "port")
            ports.push_back({std::string(words[1]), oneWord(words[2]),
                             words.size() > 3 ? numberIn<std::uint16_t>(words[3]).value_or(1) : 1});
        else if (!ports.empty())
            addSection(ports.back(), heading, section.substr(heading.size()));
    }
    for (const PortOutput& port : ports)
        addPort(ledger, host, boot, port, margin);
    return ports.size();
}

} // namespace lt::survey
