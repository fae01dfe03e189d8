#include "wizard/serials.h"

#include "casefile/amending.h"
#include "wizard/handling.h"
#include "wizard/steps.h"

#include <algorithm>

namespace lt {
namespace {

constexpr std::array swappableWithSerial{Part::Cable, Part::Nic, Part::HostModule, Part::SwitchModule};

std::string serialOf(const CaseRecord& record, const PartsRead& inspection, Part part)
{
    const std::string serial = inspection.identityOf(part, record.opening.kit.optics).serial;
    return part == Part::Cable ? cableSerialStem(serial) : serial;
}

const PartInspection* inspectionSinceHandling(const CaseRecord& record)
{
    return record.inspections.empty() || record.inspections.back().stepsBefore < record.stepsUpToHandling
               ? nullptr
               : &record.inspections.back();
}

bool wasReadOnReturn(const CaseRecord& record)
{
    return record.wasLeftAlone() && !record.inspections.empty() &&
           record.inspections.back().trialsBefore == record.trials.size() &&
           record.stepsUpToHandling <= record.trials.back().stepsBefore;
}

std::span<const PartInspection> inspectionsBeforeHandling(const CaseRecord& record)
{
    return {
        record.inspections.begin(),
        std::find_if(record.inspections.begin(), record.inspections.end(), [&](const PartInspection& each) {
            // After the verdict and on watch, parts change with no step.
            return record.verdict || wasReadOnReturn(record) ? &each == &record.inspections.back()
                                                             : each.stepsBefore >= record.stepsUpToHandling;
        })};
}

/// The number of the unit with this serial: `believed` wherever that is possible.
int unitWithSerial(const CaseRecord& record, Unit believed, const std::string& serial)
{
    std::optional<int> same;
    bool believedIsOther = false;
    int highest = record.opening.kit.spares[believed.part] + record.opening.kit.spares[Part::SwitchPort];
    for (const PartInspection& earlier : inspectionsBeforeHandling(record)) {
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

SerialCheck compare(const CaseRecord& record, const PartsRead& earlier, const PartsRead& now, Part part)
{
    const std::string before = serialOf(record, earlier, part);
    const std::string after = serialOf(record, now, part);
    if (part == Part::SwitchPort || before.empty() || after.empty())
        return SerialCheck::Unknown;
    const auto& serialAt = [](const PartsRead& inspection, End end) {
        return inspection.ends[end].module.identity.serial;
    };
    if (part == Part::Cable && serialAt(now, End::Near) != serialAt(earlier, End::Near) &&
        (before == after || serialAt(now, End::Near) == serialAt(earlier, End::Far)))
        return SerialCheck::TurnedRound;
    return before == after ? SerialCheck::Unchanged : SerialCheck::Changed;
}

} // namespace

bool hasSerials(const CaseRecord& record)
{
    return !record.inspections.empty() && std::ranges::any_of(swappableWithSerial, [&](Part part) {
        return !serialOf(record, record.inspections.front(), part).empty();
    });
}

bool swapMayShow(const CaseRecord& record)
{
    const StepRecord& step = record.steps.back();
    return step.step.physical() && hasSerials(record) && record.link().state == PortState::Active &&
           record.linkChanges.back().at > (step.partsMeanwhile ? step.partsMeanwhile->at : step.askedAt);
}

bool newSerialShows(const CaseRecord& record, const StepRecord& step)
{
    return step.partsMeanwhile && !record.inspections.empty() &&
           compare(record, record.inspections.back(), step.partsMeanwhile->value, step.step.unit->part) ==
               SerialCheck::Changed;
}

std::optional<Part> partChangedUnasked(const CaseRecord& record)
{
    const StepRecord& step = record.steps.back();
    const Setup asked = setupAfter(step.step, record.fitted, record.opening.kit);
    for (const Part part : swappableWithSerial)
        if (asked[part] == record.fitted[part] && step.partsMeanwhile && !record.inspections.empty() &&
            compare(record, record.inspections.back(), step.partsMeanwhile->value, part) ==
                SerialCheck::Changed)
            return part;
    return std::nullopt;
}

bool inspectionIsDue(const CaseRecord& record)
{
    if (record.inspections.empty())
        return record.stepsUpToHandling == 0;
    if (!hasSerials(record))
        return false;
    if (record.reopening && record.reopening->inspections == record.inspections.size())
        return true;
    // After a question about the swap, the technician may have made it after all.
    const bool lookAgain = !record.steps.empty() && record.steps.back().done() &&
                           (record.steps.back().step.id == step_id::serialUnchanged ||
                            record.steps.back().step.id == step_id::linkNeverDown);
    return record.inspections.back().stepsBefore <
           (lookAgain ? record.steps.size() : record.stepsUpToHandling);
}

SerialCheck serialCheckOf(const CaseRecord& record)
{
    const PartInspection* now = inspectionSinceHandling(record);
    const auto earlier = inspectionsBeforeHandling(record);
    const StepRecord* handling = lastHandling(record);
    const auto unit = handling ? handling->step.unit : std::nullopt;
    if (!unit)
        return SerialCheck::Unknown;
    if (const std::string& guid = record.current->nearEnd.hardwareId();
        unit->part == Part::Nic && !guid.empty() && !handling->adapterId.empty())
        return guid == handling->adapterId ? SerialCheck::Unchanged : SerialCheck::Changed;
    return now && !earlier.empty() ? compare(record, earlier.back(), *now, unit->part) : SerialCheck::Unknown;
}

bool unitIsIdentified(const CaseRecord& record, Unit unit)
{
    if (record.trials.empty())
        return false;
    const std::string& guid = record.current->nearEnd.hardwareId();
    if (unit.part == Part::Nic && !guid.empty() && !record.trials.back().adapterId.empty())
        return guid != record.trials.back().adapterId;
    const auto isOlder = [&](const PartInspection& each) { return each.trialsBefore < record.trials.size(); };
    const auto before = std::find_if(record.inspections.rbegin(), record.inspections.rend(), isOlder);
    return before != record.inspections.rend() &&
           compare(record, *before, record.inspections.back(), unit.part) == SerialCheck::Changed;
}

bool linkShowed(const CaseRecord& record, const StepRecord& step, Part part)
{
    const auto number = static_cast<std::size_t>(&step - record.steps.data()) + 1;
    const auto trial = std::ranges::lower_bound(record.trials, number, {}, &Trial::stepsBefore);
    const bool tried = trial != record.trials.end();
    const bool swapped = step.fitted[part] != step.fittedBefore[part];
    if (part == Part::SwitchPort)
        return tried ? trial->start.link.farEnd.has_value()
                     : swapped && step.answer->value.basis == Basis::Observed;
    if (part == Part::Nic && tried && !step.adapterId.empty() && !trial->adapterId.empty())
        return swapped == (step.adapterId != trial->adapterId);
    const PartInspection* before = nullptr;
    const PartInspection* after = nullptr;
    for (const PartInspection& each : record.inspections)
        if (each.stepsBefore < number)
            before = &each;
        else if (!tried || each.trialsBefore < static_cast<std::size_t>(trial->number))
            after = &each;
    return before && after &&
           compare(record, *before, *after, part) ==
               (swapped ? SerialCheck::Changed : SerialCheck::Unchanged);
}

std::optional<Setup> setupBySerials(const CaseRecord& record)
{
    const PartInspection* now = inspectionSinceHandling(record);
    const bool noStep = record.verdict || wasReadOnReturn(record);
    if (!now || (!lastHandling(record) && !noStep))
        return std::nullopt;
    // Whether the swapped part is the same one is for the technician to say: some makers repeat their
    // serials.
    const SerialCheck check = noStep ? SerialCheck::Unknown : serialCheckOf(record);
    const bool disputed = check == SerialCheck::Unchanged || check == SerialCheck::TurnedRound;
    Setup setup = record.fitted;
    for (const Part part : swappableWithSerial)
        if (const std::string serial = serialOf(record, *now, part);
            !serial.empty() && !(disputed && lastHandling(record)->step.unit->part == part))
            setup[part] = unitWithSerial(record, {part, setup[part]}, serial);
    return setup == record.fitted ? std::nullopt : std::optional(setup);
}

std::optional<Setup> serialsChangedWhileAway(const CaseRecord& record)
{
    return wasReadOnReturn(record) ? setupBySerials(record) : std::nullopt;
}

} // namespace lt
