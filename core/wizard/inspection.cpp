#include "wizard/inspection.h"

#include "casefile/naming.h"
#include "link/part_query.h"
#include "link/port_label.h"
#include "nodetools/device_script.h"
#include "ssh/quote.h"
#include "wizard/steps.h"

#include <fmt/core.h>

#include <algorithm>

namespace lt {
namespace {

constexpr std::array swappableWithSerial{Part::Cable, Part::Nic, Part::HostModule, Part::SwitchModule};

/// What a vendor asks about the node. Needs tools::deviceScript(), and $link.
std::string describeNode()
{
    return fmt::format(R"sh(echo '{}'
say() {{ [ -z "$2" ] || printf '%s: %s\n' "$1" "$2"; }}
{{
    say '{}' "$(uname -n)"
    say Server "$(cat /sys/class/dmi/id/sys_vendor /sys/class/dmi/id/product_name | tr '\n' ' ')"
    say '{}' "$(cat /sys/class/dmi/id/product_serial)"
    say 'Operating system' "$(sed -n 's/^PRETTY_NAME=//p' /etc/os-release | tr -d '"')"
    say 'Kernel version' "$(uname -r)"
    driver=$(readlink -e "$home/driver/module") && say Driver "${{driver##*/}}" &&
        say 'Driver version' "$(cat "$driver/version")"
    say 'Board ID' "$(cat "/sys/class/infiniband/$dev/board_id")"
    [ -z "$link" ] || say "${{link##*/}} version" "$("$link" --version | head -n 1)"
    ! has ethtool || say 'ethtool version' "$(ethtool --version | sed -n 's/^ethtool version //p')"
}} 2>/dev/null
)sh",
                       part_query::nodeHeading, part_query::nodeName, part_query::serverSerial);
}

std::string serialOf(const CaseRecord& record, const Sighting& sighting, Part part)
{
    const std::string serial = sighting.identityOf(part, record.opening.kit.optics).serial;
    return part == Part::Cable ? cableSerialStem(serial) : serial;
}

const Sighting* sightingSinceHandling(const CaseRecord& record)
{
    return record.sightings.empty() || record.sightings.back().stepsBefore < record.stepsUpToHandling
               ? nullptr
               : &record.sightings.back();
}

std::span<const Sighting> sightingsBeforeHandling(const CaseRecord& record)
{
    return {record.sightings.begin(),
            std::find_if(record.sightings.begin(), record.sightings.end(),
                         [&](const Sighting& each) { return each.stepsBefore >= record.stepsUpToHandling; })};
}

/// The number of the unit with this serial: `believed` wherever that is possible.
int unitWithSerial(const CaseRecord& record, Unit believed, const std::string& serial)
{
    std::optional<int> same;
    bool believedIsOther = false;
    int highest = record.opening.kit.spares[believed.part] + record.opening.kit.spares[Part::SwitchPort];
    for (const Sighting& earlier : sightingsBeforeHandling(record)) {
        const int number = earlier.setup[believed.part];
        const std::string known = serialOf(record, earlier, believed.part);
        if (known == serial && number == believed.number)
            return number;
        if (known == serial)
            same = number;
        believedIsOther = believedIsOther || (number == believed.number && !known.empty());
        highest = std::max(highest, number);
    }
    return same.value_or(believedIsOther ? highest + 1 : believed.number);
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

bool inspectionIsDue(const CaseRecord& record)
{
    if (record.sightings.empty())
        return record.stepsUpToHandling == 0;
    const Sighting& first = record.sightings.front();
    if (std::all_of(swappableWithSerial.begin(), swappableWithSerial.end(),
                    [&](Part part) { return serialOf(record, first, part).empty(); }))
        return false;
    // After being told of an unchanged serial number, the technician may have swapped the part after all.
    const bool lookAgain = !record.steps.empty() && record.steps.back().step.id == step_id::serialUnchanged &&
                           record.steps.back().done();
    return record.sightings.back().stepsBefore < (lookAgain ? record.steps.size() : record.stepsUpToHandling);
}

SerialCheck serialCheckOf(const CaseRecord& record)
{
    const Sighting* now = sightingSinceHandling(record);
    const auto earlier = sightingsBeforeHandling(record);
    const auto unit =
        record.stepsUpToHandling > 0 ? record.steps[record.stepsUpToHandling - 1].step.unit : std::nullopt;
    if (!now || earlier.empty() || !unit || unit->part == Part::SwitchPort)
        return SerialCheck::Unknown;
    const std::string before = serialOf(record, earlier.back(), unit->part);
    const std::string after = serialOf(record, *now, unit->part);
    if (before.empty() || after.empty())
        return SerialCheck::Unknown;
    const auto& serialAt = [](const Sighting& sighting, End end) {
        return sighting.ends[end].module.identity.serial;
    };
    if (unit->part == Part::Cable && serialAt(*now, End::Near) != serialAt(earlier.back(), End::Near) &&
        (before == after || serialAt(*now, End::Near) == serialAt(earlier.back(), End::Far)))
        return SerialCheck::TurnedRound;
    return before == after ? SerialCheck::Unchanged : SerialCheck::Changed;
}

Setup setupBeforeHandling(const CaseRecord& record)
{
    return sightingsBeforeHandling(record).back().setup;
}

std::optional<Setup> setupBySerials(const CaseRecord& record)
{
    const Sighting* now = sightingSinceHandling(record);
    if (!now || record.stepsUpToHandling == 0)
        return std::nullopt;
    // Whether the swapped part is the same one is for the technician to say: some makers repeat their
    // serials.
    const auto& swapped = record.steps[record.stepsUpToHandling - 1].step.unit;
    const SerialCheck check = serialCheckOf(record);
    const bool disputed = check == SerialCheck::Unchanged || check == SerialCheck::TurnedRound;
    Setup setup = record.fitted;
    for (const Part part : swappableWithSerial)
        if (const std::string serial = serialOf(record, *now, part);
            !serial.empty() && !(disputed && swapped->part == part))
            setup[part] = unitWithSerial(record, {part, setup[part]}, serial);
    return setup == record.fitted ? std::nullopt : std::optional(setup);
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
