#include "report/parts_to_return.h"

#include "base/i18n.h"
#include "base/text.h"
#include "casefile/naming.h"
#include "casefile/trial_results.h"
#include "link/part_query.h"

#include <algorithm>

namespace lt {
namespace {

std::optional<Endpoint> originalNearEnd(const CaseRecord& record)
{
    return record.original ? std::optional(record.original->nearEnd) : std::nullopt;
}

std::string adapterTitle(const Endpoint& adapter)
{
    return adapter.device.empty() ? i18n("Adapter of %1", adapter.node)
                                  : i18n("Adapter %1 of %2", adapter.device, adapter.node);
}

std::string returnTitle(const CaseRecord& record, Part part)
{
    const auto nearEnd = originalNearEnd(record);
    const auto farEnd = record.originalFarEnd();
    const std::string nearText = nearEnd ? endpointText(*nearEnd) : endText(record, End::Near);
    const std::string farText = farEnd ? unitText(record, {Part::SwitchPort}) : i18n("the far end");
    std::string noun = capitalised(partNoun(record, part));
    switch (part) {
    case Part::Cable:
        // TRANSLATORS: %1 is a kind of part, such as "Cable"; the others are ports.
        return i18n("%1 found between %2 and %3", noun, nearText, farText);
    case Part::Nic:
        if (betweenSwitches(record))
            return i18n("Switch %1, or the line card that holds %2", nearEnd->node, nearText);
        return nearEnd ? adapterTitle(*nearEnd) : i18n("Adapter of %1", nearText);
    case Part::HostModule:
        return i18n("%1 found in %2", noun, nearText);
    case Part::SwitchModule:
        return i18n("%1 found in %2", noun, farText);
    case Part::SwitchPort:
        if (!farEnd)
            // TRANSLATORS: %1 is "line card" or "switch or line card"; %2 is a port.
            return i18n("The %1 that %2 was cabled to", returnedForPort(record), nearText);
        return farEnd->isSwitch ? i18n("Switch %1, or the line card that holds its %2", farEnd->node,
                                       farPortText(record, farEnd->port))
                                : adapterTitle(*farEnd);
    }
    return noun;
}

/// The step that fitted a unit last, or null.
const Step* stepThatFitted(const CaseRecord& record, Unit unit)
{
    const Step* last = nullptr;
    for (const StepRecord& each : record.steps)
        if (each.done() && each.step.physical() && each.step.unit == unit)
            last = &each.step;
    return last;
}

/// The spare that stays in a part's place. Another port is the same switch, and a loan goes back.
std::optional<Unit> replacementOf(const CaseRecord& record, Part part)
{
    const Unit fitted{part, record.fitted[part]};
    const Step* step = stepThatFitted(record, fitted);
    const bool borrowed = step && !step->neighbour.empty();
    return fitted.original() || part == Part::SwitchPort || borrowed ? std::nullopt : std::optional(fitted);
}

std::string replacementText(const CaseRecord& record, Part part)
{
    const Unit fitted{part, record.fitted[part]};
    if (const Step* step = stepThatFitted(record, fitted); step && !step->neighbour.empty())
        return i18n("None is fitted. The test borrowed from %1.", step->neighbour);
    if (fitted.original())
        return i18n("None was fitted in this case: the faulty unit was left in the link.");
    return part == Part::SwitchPort
               ? i18n("None is fitted. The link was moved to %1.", unitText(record, fitted))
               : capitalised(i18n("%1 is fitted in its place.", unitText(record, fitted)));
}

std::string showingText(const CaseRecord& record, const Trial& trial)
{
    const std::string result = resultText(record, trial);
    // TRANSLATORS: %1 is as in "905 errors in 40 s, at both ends".
    return linkTroubleText(record, trial).empty() && !(trial.start.watch && trial.linkDrops() > 0)
               ? i18n("the link showed %1 (trial %2)", result, trial.number)
               : i18n("%1 (trial %2)", result, trial.number);
}

std::string faultText(const CaseRecord& record, Part part, bool byElimination)
{
    // Of two bad parts, each is best shown by a trial without the other.
    const auto faultyPartsIn = [&](const Trial& trial) {
        return std::ranges::count_if(returnedParts(record),
                                     [&](Part each) { return trial.start.setup[each] == 0; });
    };
    const auto bestTrial = [&](bool inLink, Outcome outcome, const auto& cost) {
        const Trial* best = nullptr;
        for (const Trial& trial : record.trials)
            if (trial.end && !trial.start.acceptance && trial.end->outcome == outcome &&
                (trial.start.setup[part] == 0) == inLink && (!best || cost(trial) < cost(*best)))
                best = &trial;
        return best;
    };
    const Trial* with = bestTrial(true, Outcome::Faulty, faultyPartsIn);
    if (!with)
        return {};
    const std::string unit = unitText(record, {part});
    const std::string showing = showingText(record, *with);
    if (byElimination)
        // TRANSLATORS: %1 is a part; %2 is a clause, as in "the link stayed down (trial 1)".
        return i18n("With %1 in use, %2, and the fault outlasted every other change.", unit, showing);
    // A watch often follows several changes at once, and the fair comparison has only one.
    const Trial* without = bestTrial(false, Outcome::Clean, [&](const Trial& trial) {
        const auto changes = std::ranges::count_if(
            valuesOf<Part>(), [&](Part each) { return trial.start.setup[each] != with->start.setup[each]; });
        return std::pair(trial.start.watch ? changes : 0, -trial.seconds);
    });
    if (!without)
        return i18n("With %1 in use, %2.", unit, showing);
    return i18n("With %1 in use, %2; with %3 instead, %4.", unit, showing,
                unitText(record, {part, without->start.setup[part]}), showingText(record, *without));
}

// What was typed from the label wins, but never silently over what the device says of itself.
ReportField filledIn(const CaseRecord& record, const PaperworkField& field, bool isIdentity)
{
    const std::string preset = presetOf(record, field);
    const std::string typed = typedValue(record, field.key);
    ReportField filled{.key = field.stem(),
                       .label = field.label,
                       .value = typed.empty() ? preset : typed,
                       .required = field.required,
                       .severalLines = field.severalLines};
    if (isIdentity && filled.value != preset)
        filled.remark = preset.empty() ? i18n("stated") : i18n("stated; the device reports %1", preset);
    else if (isIdentity && record.opening.byPhone && !preset.empty())
        filled.remark = i18n("stated");
    return filled;
}

/// What helps to find the unit, where it is known.
std::vector<ReportField> marksOf(const CaseRecord& record, Part part)
{
    const bool atNode = part == Part::Nic || part == Part::HostModule;
    const Place& place = record.places.ends[atNode ? End::Near : End::Far];
    const auto device = atNode ? originalNearEnd(record) : record.originalFarEnd();
    const bool hasGuid = device && (part == Part::Nic || part == Part::SwitchPort);
    std::vector<ReportField> marks{
        {"guid", "GUID", hasGuid ? device->guid : ""},
        {"place", i18n("Place"), part == Part::Cable ? "" : placeText(place)},
        {"asset_tag", i18n("Asset tag"), part == Part::SwitchPort ? place.assetTag : ""},
        {"cable_label", i18n("Cable label"), part == Part::Cable ? record.places.cableLabel : ""}};
    std::erase_if(marks, [](const ReportField& mark) { return mark.value.empty(); });
    return marks;
}

} // namespace

std::string presetOf(const CaseRecord& record, const PaperworkField& field)
{
    std::string stem = field.stem();
    if (!field.part)
        return stem == serverSerialKey ? nodeFact(record, part_query::serverSerial) : "";
    std::optional<Unit> unit = Unit{*field.part};
    if (stem.starts_with(replacementPrefix)) {
        stem.erase(0, replacementPrefix.size());
        unit = replacementOf(record, *field.part);
    }
    const Identity read = unit ? identityOf(record, *unit) : Identity();
    for (const auto& [key, value] : {std::pair{"vendor", read.vendor},
                                     {"part_number", read.partNumber},
                                     {"serial", read.serial},
                                     {"revision", read.revision},
                                     {"firmware", read.firmware}})
        if (stem == key)
            return value;
    return filledIn(record, {field.stem()}, false).value;
}

std::vector<ReportField> referencesOf(const CaseRecord& record, std::optional<Part> part)
{
    std::vector<ReportField> references;
    for (const PaperworkField& field : referenceFields(record, part))
        references.push_back(filledIn(record, part ? fieldOfPart(field, *part) : field, false));
    return references;
}

PartToReturn partToReturn(const CaseRecord& record, Part part)
{
    PartToReturn item{.part = part,
                      .title = returnTitle(record, part),
                      .wording = templateFor(record, part),
                      .references = referencesOf(record, part)};
    item.byElimination =
        record.verdict && std::ranges::count(record.verdict->value.conclusion.byElimination, part) > 0;
    if (item.byElimination)
        item.note = i18n("Named by elimination: this part was never swapped for a spare.");
    item.fault = faultText(record, part, item.byElimination);
    if (item.wording.title.empty())
        item.wording.title = i18n("RMA request");
    if (item.wording.request.empty())
        item.wording.request = i18n(
            "Please issue an RMA number for the unit below, and send a replacement to the ship-to address.");

    item.replaced = replacementOf(record, part).has_value();
    for (const PaperworkField& field : unitFields(record, part)) {
        const ReportField filled = filledIn(record, field, true);
        const bool ofReplacement = filled.key.starts_with(replacementPrefix);
        (ofReplacement ? item.replacementIdentity : item.identity).push_back(filled);
    }
    const bool stated = std::ranges::any_of(item.replacementIdentity,
                                            [](const ReportField& field) { return !field.value.empty(); });
    item.replacement =
        stated && !item.replaced ? i18n("Fitted after the tests, as stated.") : replacementText(record, part);
    item.replaced = item.replaced || stated;
    for (ReportField& mark : marksOf(record, part))
        item.identity.push_back(std::move(mark));
    return item;
}

} // namespace lt
