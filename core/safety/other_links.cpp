#include "safety/other_links.h"

#include "base/i18n.h"
#include "base/numbers.h"
#include "base/text.h"
#include "casefile/naming.h"
#include "nodetools/device_script.h"
#include "safety/concerns.h"
#include "ssh/quote.h"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <set>

namespace lt {
namespace {

// Each cable counts once: an InfiniBand one by its port, an Ethernet one by its interface. Virtual
// interfaces come and go with containers, and count only where the port under test is one too.
// Socket Direct shows a port once for each of the chip's PCIe links, always as the same function; and a
// partitioned port shows once for each partition.
constexpr std::string_view portStatesScript = R"sh(
exists() { [ -n "$(readlink -e "$1")" ]; }
socket_of() {
    chip=$(cat "/sys/class/infiniband/$1/sys_image_guid" 2>/dev/null | tr -d 0:)
    function=$(readlink -e "/sys/class/infiniband/$1/device")
    case $chip/${function##*/} in /* | */) ;; */*:*.*) echo "$chip/${function##*.}/$2" ;; esac
}
socket_of_interface() {
    at=/sys/class/net/$1
    rdma=$(ls "$at/device/infiniband" 2>/dev/null | head -n 1)
    [ -z "$rdma" ] || socket_of "$rdma" "$(cat "$at/dev_port" "$at/phys_port_name" 2>/dev/null | tr -d '\n')"
    [ -n "$rdma" ] || cat "$at/phys_port_id" 2>/dev/null
}
is_new() { [ -z "$1" ] || case " $sockets " in *" $1 "*) false ;; *) sockets="$sockets $1" ;; esac; }
sockets="$(socket_of "$dev" "$port") $([ -z "$nic" ] || socket_of_interface "$nic")"
files=
for other in $(rdma_devices); do
    at=/sys/class/infiniband/$other
    ! exists "$at/device/physfn" || continue
    for number in $(ls "$at/ports" 2>/dev/null); do
        [ "$other/$number" = "$dev/$port" ] || grep -qs Ethernet "$at/ports/$number/link_layer" ||
            ! is_new "$(socket_of "$other" "$number")" || files="$files $at/ports/$number/state"
    done
done
for other in $(ls /sys/class/net 2>/dev/null); do
    at=/sys/class/net/$other
    [ "$other" != "$nic" ] && grep -qsx 1 "$at/type" && ! exists "$at/device/physfn" && ! is_representor "$other" || continue
    ! exists "$at/wireless" && ! exists "/sys/class/net/$nic/lower_$other" && ! ls "$at" | grep -q '^lower_' || continue
    if exists "$at/device" || { [ -n "$nic" ] && ! exists "/sys/class/net/$nic/device"; }; then
        ! is_new "$(socket_of_interface "$other")" || files="$files $at/carrier"
    fi
done
for _ in $(seq 40); do
    states=$(grep -s . /dev/null $files)
    [ -n "$files" ] && [ "$states" = "$known" ] || break
    sleep 0.25
done
printf '%s' "$states"
)sh";

/// As Linux switches name a lane of a split port: "swp1s0".
bool namesALane(const std::string& label)
{
    const auto beforeLane = label.find_last_not_of("0123456789");
    return beforeLane != std::string::npos && beforeLane > 0 && beforeLane + 1 < label.size() &&
           label[beforeLane] == 's' && std::isdigit(static_cast<unsigned char>(label[beforeLane - 1])) != 0;
}

OtherLink linkAt(const Endpoint& farEnd, const SwitchPort& port)
{
    return {{.node = farEnd.node, .port = port.number, .isSwitch = true}, port.neighbour, true};
}

} // namespace

const LinkDescription& linkWithSwitchPorts(const CaseRecord& record)
{
    // A link that was down at the start shows its switch only later.
    return record.original->switchPorts.empty() ? *record.current : *record.original;
}

std::string cageOf(const CaseRecord& record, int port)
{
    const std::string label = labelOf(linkWithSwitchPorts(record), port).printed;
    return label.substr(0, label.find('/'));
}

std::string nodeIn(const std::string& description)
{
    return description.substr(0, description.find(' '));
}

std::string otherLinkText(const CaseRecord& record, const OtherLink& link)
{
    const Endpoint& port = link.port;
    if (!port.isSwitch)
        return port.port == 0 ? port.node + " " + port.device : endpointText(port);
    const std::string place = port.node + " " + farPortText(record, port.port);
    return link.neighbour.empty()
               ? place
               : i18nc("a switch's port, and where it leads", "%1 (to %2)", place, link.neighbour);
}

std::vector<std::string> linksInCageOf(const CaseRecord& record, int number)
{
    const Endpoint farEnd = record.originalFarEnd().value_or(Endpoint());
    std::vector<std::string> sharers;
    for (const SwitchPort& port : linkWithSwitchPorts(record).switchPorts)
        if (port.rate && port.number != number && cageOf(record, port.number) == cageOf(record, number))
            sharers.push_back(otherLinkText(record, linkAt(farEnd, port)));
    return sharers;
}

std::vector<std::string> linksSharingThePlug(const CaseRecord& record)
{
    const auto farEnd = record.originalFarEnd();
    if (!farEnd || !farEnd->isSwitch)
        return {};
    if (namesALane(farEnd->label))
        return {i18n("the other lanes of %1 %2", farEnd->node,
                     farEnd->label.substr(0, farEnd->label.rfind('s')))};
    return linksInCageOf(record, farEnd->port);
}

std::vector<OtherLink> bystandersAtSwitch(const CaseRecord& record)
{
    const auto farEnd = record.originalFarEnd();
    const auto last = std::find_if(record.steps.rbegin(), record.steps.rend(),
                                   [](const StepRecord& each) { return each.step.physical(); });
    if (!farEnd || last == record.steps.rend())
        return {};
    const Step& step = last->step;
    const auto& ports = record.current->switchPorts;

    const auto fitted = record.portOfUnit.find(record.fitted[Part::SwitchPort]);
    const int ours = fitted == record.portOfUnit.end() ? farEnd->port : fitted->second;
    // Only cages whose other links were named and agreed to.
    std::set<std::string> cagesHandled{cageOf(record, farEnd->port)};
    std::string nodeShutDown;
    for (const SwitchPort& port : ports) {
        if (!step.neighbour.empty() && port.neighbour == step.neighbour)
            cagesHandled.insert(cageOf(record, port.number));
        if (step.unit && step.unit->part == Part::Nic && port.number == ours)
            nodeShutDown = nodeIn(port.neighbour);
    }
    std::vector<OtherLink> bystanders;
    for (const SwitchPort& port : ports)
        if (port.rate && port.number != ours && port.number != step.port &&
            !cagesHandled.contains(cageOf(record, port.number)) &&
            (nodeShutDown.empty() || nodeIn(port.neighbour) != nodeShutDown))
            bystanders.push_back(linkAt(*farEnd, port));
    return bystanders;
}

std::string otherPortsScript(const Endpoint& nearEnd, const std::string& known)
{
    return fmt::format("{}known={}{}", tools::deviceScript(nearEnd), ssh::shellQuote(known),
                       portStatesScript);
}

std::vector<OtherLink> otherPortsIn(std::string_view output, const std::string& node)
{
    constexpr std::size_t mostPorts = 128;
    constexpr std::size_t longestName = 63;
    std::vector<OtherLink> links;
    for (const auto line : piecesOf(output, "\n")) {
        // /sys/class/net/eth1/carrier:1 or /sys/class/infiniband/mlx5_1/ports/1/state:4: ACTIVE
        const auto path = piecesOf(line, "/");
        if ((path.size() != 5 && path.size() != 7) || links.size() == mostPorts)
            continue;
        const int port = path.size() == 7 ? numberIn<std::uint16_t>(path[5]).value_or(0) : 0;
        links.push_back({.port = {node, printable(path[3].substr(0, longestName)), port},
                         .up = path.back() == "carrier:1" || path.back().starts_with("state:4")});
    }
    return links;
}

std::vector<Timed<OtherLink>> linksStillDown(const CaseRecord& record)
{
    std::vector<Timed<OtherLink>> down;
    for (const auto& change : record.otherLinks) {
        std::erase_if(down, [&](const auto& each) { return each.value.port == change.value.port; });
        if (!change.value.up)
            down.push_back(change);
    }
    return down;
}

std::string wrongCableAlarm(const CaseRecord& record)
{
    Instant answeredAt;
    for (const StepRecord& each : record.steps)
        if (each.step.id == step_id::wrongCable && each.answer)
            answeredAt = each.answer->at;
    std::vector<std::string> links;
    for (const auto& [at, link] : linksStillDown(record))
        if (at > answeredAt && !record.verdict)
            links.push_back(otherLinkText(record, link));
    if (links.empty())
        return {};
    // TRANSLATORS: %2 is the list of the links; %1, their count, may be left out.
    return i18np("Wrong cable: %2 went down. Plug it back in.",
                 "Wrong cable: %2 went down. Plug them back in.", links.size(), listText(links));
}

} // namespace lt
