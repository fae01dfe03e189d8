#include "wizard/serials.h"

#include "wizard/handling.h"
#include "wizard/steps.h"

#include <algorithm>

namespace lt {
namespace {

constexpr std::array swappableWithSerial{Part::Cable, Part::Nic, Part::HostModule, Part::SwitchModule};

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

} // namespace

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
    const StepRecord* handling = lastHandling(record);
    const auto unit = handling ? handling->step.unit : std::nullopt;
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
    if (!now || !lastHandling(record))
        return std::nullopt;
    // Whether the swapped part is the same one is for the technician to say: some makers repeat their
    // serials.
    const auto& swapped = lastHandling(record)->step.unit;
    const SerialCheck check = serialCheckOf(record);
    const bool disputed = check == SerialCheck::Unchanged || check == SerialCheck::TurnedRound;
    Setup setup = record.fitted;
    for (const Part part : swappableWithSerial)
        if (const std::string serial = serialOf(record, *now, part);
            !serial.empty() && !(disputed && swapped->part == part))
            setup[part] = unitWithSerial(record, {part, setup[part]}, serial);
    return setup == record.fitted ? std::nullopt : std::optional(setup);
}

} // namespace lt
