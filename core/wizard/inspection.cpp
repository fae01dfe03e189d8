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

constexpr std::string_view findMlxlink = "link=$(command -v mlxlink || command -v mstlink)\n";
constexpr std::string_view histogramOptions = "--rx_fec_histogram --show_histogram";

/// The command that reads one end, without what to read. Empty for a switch's port whose printed label isn't
/// certain: a guess could give another link's module.
std::string mlxlinkAt(const CaseRecord& record, End end)
{
    const Endpoint& nearEnd = record.current->nearEnd;
    if (end == End::Near && !nearEnd.isSwitch)
        return R"("$link" -d "${pci:-$dev}")";
    const auto farEnd = record.link().farEnd ? record.link().farEnd : record.current->link.farEnd;
    const auto port = end == End::Near ? nearEnd : farEnd;
    const PortLabel label = end == End::Near ? PortLabel{nearEnd.label, !nearEnd.label.empty()}
                                             : labelOf(*record.original, farEnd ? farEnd->port : 0);
    if (!port || !port->isSwitch || !port->lid || !label.certain)
        return {};
    return fmt::format(R"("$link" -d "lid-{}{}" -p {})", *port->lid, nearEnd.isSwitch ? "" : ",$dev,$port",
                       ssh::shellQuote(label.printed));
}

/// For a link between switches, only on a node with one subnet.
std::string startOfScript(const CaseRecord& record)
{
    if (!betweenSwitches(record))
        return tools::deviceScript(record.current->nearEnd) + std::string(findMlxlink);
    return fmt::format(
        "PATH=$PATH:/usr/sbin:/sbin\n{}[ \"$(ibstat | grep -c 'State: Active')\" = 1 ] || exit 0\n",
        findMlxlink);
}

std::string underHeading(std::string_view heading, const std::string& mlxlink, std::string_view options)
{
    return mlxlink.empty() ? ""
                           : fmt::format("echo '{}'\n[ -z \"$link\" ] || {} {}\n", heading, mlxlink, options);
}

} // namespace

ToolRequest inspectionRequest(const CaseRecord& record, const PerEnd<bool>& isKnown)
{
    const auto askSwitch = [&](std::string_view heading, End end) {
        return underHeading(heading, isKnown[end] ? "" : mlxlinkAt(record, end), "-m -c --show_device");
    };
    std::string script = startOfScript(record);
    if (betweenSwitches(record))
        script += askSwitch(part_query::adapterHeading, End::Near) +
                  askSwitch(part_query::endHeading[End::Near], End::Near);
    else
        script += fmt::format(R"({0}echo '{1}'
[ -z "$pci" ] || ! has lspci || lspci -vv -s "$pci"
echo '{2}'
if [ -n "$link" ] && {3} -m -c; then
    {3} {4}
elif [ -n "$nic" ] && has ethtool; then
    ethtool -m "$nic"
fi
)",
                              describeNode(), part_query::adapterHeading, part_query::endHeading[End::Near],
                              mlxlinkAt(record, End::Near), histogramOptions);
    return {std::string(part_query::toolId),
            script + askSwitch(part_query::endHeading[End::Far], End::Far) + "exit 0\n", Seconds(60), true};
}

ToolRequest marginRequest(const CaseRecord& record, const PerEnd<bool>& ends)
{
    std::string script = startOfScript(record);
    // Older firmware has no histogram, and mlxlink then prints nothing at all.
    for (const End end : valuesOf<End>())
        if (const std::string mlxlink = mlxlinkAt(record, end); ends[end])
            script += underHeading(part_query::endHeading[end], mlxlink,
                                   fmt::format("-c {} || {} -c", histogramOptions, mlxlink));
    return {std::string(marginToolId), script + "exit 0\n", Seconds(30), true};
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
