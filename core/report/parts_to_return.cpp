#include "report/parts_to_return.h"

#include "base/text.h"
#include "casefile/naming.h"
#include "report/paperwork.h"

#include <fmt/core.h>

#include <algorithm>

namespace lt {
namespace {

std::optional<Endpoint> originalNearEnd(const CaseRecord& record)
{
    return record.original ? std::optional(record.original->nearEnd) : std::nullopt;
}

std::string adapterTitle(const Endpoint& adapter)
{
    return fmt::format("{} of {}", trimmed("Adapter " + adapter.device), adapter.node);
}

std::string returnTitle(const CaseRecord& record, Part part)
{
    const auto nearEnd = originalNearEnd(record);
    const auto farEnd = record.originalFarEnd();
    const std::string nearText = nearEnd ? endpointText(*nearEnd) : endText(record, End::Near);
    const std::string farText = farEnd ? unitText(record, {Part::SwitchPort}) : "the far end";
    std::string noun = capitalised(partNoun(record, part));
    switch (part) {
    case Part::Cable:
        return fmt::format("{} found between {} and {}", noun, nearText, farText);
    case Part::Nic:
        return nearEnd ? adapterTitle(*nearEnd) : "Adapter of " + nearText;
    case Part::HostModule:
        return fmt::format("{} found in {}", noun, nearText);
    case Part::SwitchModule:
        return fmt::format("{} found in {}", noun, farText);
    case Part::SwitchPort:
        if (!farEnd)
            return fmt::format("The {} that {} was cabled to", returnedForPort(record), nearText);
        return farEnd->isSwitch ? fmt::format("Switch {}, or the line card that holds its {}", farEnd->node,
                                              farPortText(record, farEnd->port))
                                : adapterTitle(*farEnd);
    }
    return noun;
}

// What was typed from the label wins, but never silently over what the device says of itself.
ReportField identityField(const CaseRecord& record, const PaperworkField& field, const Identity& read)
{
    const std::string key = field.key.substr(field.part ? nameOf(*field.part).size() + 1 : 0);
    const std::string& reported = key == "vendor"   ? read.vendor
                                  : key == "serial" ? read.serial
                                                    : read.partNumber;
    const auto typed = record.paperwork.find(field.key);
    if (typed == record.paperwork.end() || typed->second == reported)
        return {key, field.label, reported};
    return {key, field.label, typed->second,
            reported.empty() ? "stated" : "stated; the device reports " + reported};
}

} // namespace

PartToReturn partToReturn(const CaseRecord& record, Part part)
{
    PartToReturn item{.part = part, .title = returnTitle(record, part)};
    item.byElimination =
        record.verdict && std::ranges::count(record.verdict->value.conclusion.byElimination, part) > 0;
    if (item.byElimination)
        item.note = "Named by elimination: this part was never swapped for a spare.";

    Endpoint device;
    if (part == Part::Nic || part == Part::SwitchPort)
        device = (part == Part::Nic ? originalNearEnd(record) : record.originalFarEnd()).value_or(Endpoint{});
    device.identity = identityOf(record, {part});
    for (const PaperworkField& field : paperworkFields())
        if (field.part == part)
            item.identity.push_back(identityField(record, field, device.identity));
    for (const ReportField& read : {ReportField{"guid", "GUID", device.guid},
                                    {"revision", "Revision", device.identity.revision},
                                    {"firmware", "Firmware", device.identity.firmware}})
        if (!read.value.empty())
            item.identity.push_back(read);
    return item;
}

} // namespace lt
