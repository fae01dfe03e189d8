#include "records/condemned.h"

#include "base/i18n.h"
#include "casefile/naming.h"
#include "records/words.h"

#include <fmt/core.h>

#include <algorithm>

namespace lt::records {
namespace {

/// Makers fill the field with "N/A" or zeros too, and those name no part.
bool isSerial(const std::string& text)
{
    const std::string plain = folded(text);
    return plain.size() >= 4 && plain.find_first_of("123456789") != std::string::npos;
}

Endpoint switchOf(const CaseRecord& record)
{
    return record.originalFarEnd().value_or(Endpoint{.node = record.places.switchName, .isSwitch = true});
}

Condemned condemnedUnit(const CaseRecord& record, Unit unit)
{
    Condemned bad{.part = unit.part,
                  .caseId = record.opening.id,
                  .caseOpenedAt = record.openedAt,
                  .at = record.verdict->at};
    if (unit.part == Part::Nic && betweenSwitches(record)) {
        const Endpoint& port = record.original->nearEnd;
        bad.part = Part::SwitchPort;
        bad.guid = port.guid;
        bad.switchName = port.node;
        bad.port = port.port;
        bad.portLabel = port.label.empty() ? std::to_string(port.port) : port.label;
        return bad;
    }
    const Endpoint far = switchOf(record);
    if (unit.part != Part::SwitchPort || !far.isSwitch) {
        bad.part = unit.part == Part::SwitchPort ? Part::Nic : unit.part;
        bad.guid = guidOf(record, unit);
        if (std::string serial = serialOf(record, unit); isSerial(serial))
            bad.serial = std::move(serial);
        return bad;
    }
    bad.guid = far.guid;
    bad.switchName = far.node;
    if (const auto known = record.portOfUnit.find(unit.number); known != record.portOfUnit.end())
        bad.port = known->second;
    bad.portLabel = portLabelOfUnit(record, unit.number);
    return bad;
}

void addReturnDetails(Condemned& bad, const CaseRecord& record, Unit unit)
{
    // Another port is on the same switch, and has the same label.
    const Unit labelled = unit.part == Part::SwitchPort ? Unit{unit.part} : unit;
    const auto typedOr = [&](const char* field, const std::string& read) {
        const auto typed = record.paperwork.find(std::string(nameOf(unit.part)) + field);
        return labelled.original() && typed != record.paperwork.end() ? typed->second : read;
    };
    const Identity read = identityOf(record, unit);
    bad.unit = unit;
    bad.vendor = typedOr("_vendor", read.vendor);
    bad.partNumber = typedOr("_part_number", read.partNumber);
    bad.printedSerial = serialOf(record, labelled);
    bad.host = record.opening.target.host;
    const bool atSwitch = unit.part == Part::SwitchPort || unit.part == Part::SwitchModule;
    bad.rack = record.places.ends[atSwitch ? End::Far : End::Near].rack;
    if (bad.rack.empty())
        bad.rack = record.places.ends[atSwitch ? End::Near : End::Far].rack;
    bad.ticket = paperworkOf(record.paperwork, {unit.part}, "ticket");
    bad.status = returnStatusOf(record.paperwork, unit);
}

} // namespace

bool Condemned::recognisable() const
{
    if (part == Part::SwitchPort)
        return !portLabel.empty() && !(guid.empty() && switchName.empty());
    return !serial.empty() || !guid.empty();
}

std::string Condemned::text() const
{
    if (part == Part::SwitchPort)
        return i18n("%1 port %2", switchName, portLabel);
    return partNoun({}, part) + " " + (serial.empty() ? guid : serial);
}

std::string serialOf(const CaseRecord& record, Unit unit)
{
    const auto typed = record.paperwork.find(std::string(nameOf(unit.part)) + "_serial");
    return unit.original() && typed != record.paperwork.end() ? typed->second
                                                              : identityOf(record, unit).serial;
}

std::vector<Condemned> condemnedIn(const CaseRecord& record)
{
    if (!record.verdict || record.simulated())
        return {};
    const Conclusion& conclusion = record.verdict->value.conclusion;
    std::vector<Unit> units = conclusion.badSpares;
    for (const Part part : conclusion.parts)
        units.push_back({part});
    std::vector<Condemned> all;
    for (const Unit unit : units)
        addReturnDetails(all.emplace_back(condemnedUnit(record, unit)), record, unit);
    return all;
}

Blacklist::Blacklist(const std::vector<Condemned>& all, const CaseRecord& record)
{
    std::copy_if(all.begin(), all.end(), std::back_inserter(m_parts), [&](const Condemned& each) {
        return !record.simulated() && each.recognisable() &&
               (each.caseId != record.opening.id || each.caseOpenedAt != record.openedAt);
    });
}

const Condemned* Blacklist::bySerial(const std::string& serial) const
{
    const auto found = std::find_if(m_parts.begin(), m_parts.end(), [&](const Condemned& each) {
        const auto plain = [&](const std::string& text) {
            return folded(each.part == Part::Cable ? cableSerialStem(text) : text);
        };
        return !each.serial.empty() && plain(each.serial) == plain(serial);
    });
    return found == m_parts.end() ? nullptr : &*found;
}

const Condemned* Blacklist::adapterByGuid(const std::string& guid) const
{
    const auto found = std::ranges::find_if(m_parts, [&](const Condemned& each) {
        return each.part == Part::Nic && !guid.empty() && each.guid == guid;
    });
    return found == m_parts.end() ? nullptr : &*found;
}

const Condemned* Blacklist::byPort(const CaseRecord& record, std::optional<int> port,
                                   std::string_view name) const
{
    const Endpoint far = switchOf(record);
    const std::string label = port ? farPortLabel(record, *port).printed : std::string(name);
    const auto found = std::find_if(m_parts.begin(), m_parts.end(), [&](const Condemned& each) {
        // A replaced switch keeps its name, and unmanaged ones share theirs, so a GUID decides if it can.
        const bool sameSwitch = far.guid.empty() || each.guid.empty()
                                    ? !far.node.empty() && folded(far.node) == folded(each.switchName)
                                    : far.guid == each.guid;
        const bool byNumber = port && each.port && !far.guid.empty();
        return each.part == Part::SwitchPort && sameSwitch &&
               (byNumber ? port == each.port : samePortLabel(label, each.portLabel));
    });
    return found == m_parts.end() ? nullptr : &*found;
}

std::vector<Condemned> Blacklist::latest(Part part, std::size_t most) const
{
    std::vector<Condemned> some;
    for (const Condemned& each : m_parts)
        if (each.part == part && !each.serial.empty() && some.size() < most && bySerial(each.serial) == &each)
            some.push_back(each);
    return some;
}

} // namespace lt::records
