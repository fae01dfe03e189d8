#include "wizard/inspection.h"

#include "base/i18n.h"
#include "casefile/naming.h"
#include "link/part_query.h"
#include "link/port_label.h"
#include "nodetools/device_script.h"
#include "ssh/quote.h"

#include <fmt/core.h>

namespace lt {
namespace {

/// What a vendor asks about the node. Needs tools::deviceScript(), and $link.
std::string describeNode()
{
    return fmt::format(R"sh(echo '{}'
say() {{ [ -z "$2" ] || printf '%s: %s\n' "$1" "$2"; }}
{{
    say '{}' "$(uname -n)"
    say '{}' "$(cat /sys/class/dmi/id/sys_vendor /sys/class/dmi/id/product_name | tr '\n' ' ')"
    say '{}' "$(cat /sys/class/dmi/id/product_serial)"
    say '{}' "$(sed -n 's/^PRETTY_NAME=//p' /etc/os-release | tr -d '"')"
    say '{}' "$(uname -r)"
    driver=$(readlink -e "$home/driver/module") && say '{}' "${{driver##*/}}" &&
        say '{}' "$(cat "$driver/version")"
    say '{}' "$(cat "/sys/class/infiniband/$dev/board_id")"
    [ -z "$link" ] || say "${{link##*/}} version" "$("$link" --version | head -n 1)"
    ! has ethtool || say '{}' "$(ethtool --version | sed -n 's/^ethtool version //p')"
}} 2>/dev/null
)sh",
                       part_query::nodeHeading, part_query::nodeName, i18nLater("Server"),
                       part_query::serverSerial, i18nLater("Operating system"), i18nLater("Kernel version"),
                       i18nLater("Driver"), i18nLater("Driver version"), i18nLater("Board ID"),
                       i18nLater("ethtool version"));
}

/// Only by labels that are certain, and on a node with one subnet: a guess could give another link's module.
std::string switchEndsScript(const CaseRecord& record)
{
    std::string script = R"sh(PATH=$PATH:/usr/sbin:/sbin
link=$(command -v mlxlink || command -v mstlink) && [ "$(ibstat | grep -c 'State: Active')" = 1 ] || exit 0
)sh";
    const auto ask = [&](std::string_view heading, const Endpoint& end, const std::string& label) {
        if (end.lid && !label.empty())
            script += fmt::format("echo '{}'\n\"$link\" -d lid-{} -p {} -m -c --show_device\n", heading,
                                  *end.lid, ssh::shellQuote(label));
    };
    const Endpoint& nearEnd = record.current->nearEnd;
    for (const auto heading : {part_query::adapterHeading, part_query::endHeading[End::Near]})
        ask(heading, nearEnd, nearEnd.label);
    if (const auto farEnd = record.link().farEnd; farEnd && labelOf(*record.original, farEnd->port).certain)
        ask(part_query::endHeading[End::Far], *farEnd, labelOf(*record.original, farEnd->port).printed);
    return script + "exit 0\n";
}

} // namespace

ToolRequest inspectionRequest(const CaseRecord& record)
{
    if (betweenSwitches(record))
        return {std::string(part_query::toolId), switchEndsScript(record), Seconds(60), true};
    const Endpoint& nearEnd = record.current->nearEnd;
    std::string script =
        tools::deviceScript(nearEnd) + fmt::format(R"(link=$(command -v mlxlink || command -v mstlink)
{}echo '{}'
[ -z "$pci" ] || ! has lspci || lspci -vv -s "$pci"
echo '{}'
if [ -n "$link" ] && "$link" -d "${{pci:-$dev}}" -m -c; then
    "$link" -d "${{pci:-$dev}}" --rx_fec_histogram --show_histogram
elif [ -n "$nic" ] && has ethtool; then
    ethtool -m "$nic"
fi
)",
                                                   describeNode(), part_query::adapterHeading,
                                                   part_query::endHeading[End::Near]);
    // The tool takes the printed label; a guess could give another link's module.
    const auto farEnd = record.link().farEnd ? record.link().farEnd : record.current->link.farEnd;
    const PortLabel label = labelOf(*record.original, farEnd ? farEnd->port : 0);
    if (farEnd && farEnd->isSwitch && farEnd->lid && label.certain)
        script += fmt::format(R"(echo '{}'
[ -z "$link" ] || "$link" -d "lid-{},$dev,$port" -p {} -m -c --show_device
)",
                              part_query::endHeading[End::Far], *farEnd->lid, label.printed);
    return {std::string(part_query::toolId), script + "exit 0\n", Seconds(60), true};
}

ToolRequest blinkRequest(const CaseRecord& record)
{
    return {std::string(blinkToolId),
            tools::deviceScript(record.current->nearEnd) +
                R"([ -n "$nic" ] || { echo 'the port has no network interface' >&2; exit 1; }
ethtool -p "$nic" 20
)",
            Seconds(30), true};
}

} // namespace lt
