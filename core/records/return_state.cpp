#include "records/return_state.h"

#include "base/i18n.h"
#include "base/text.h"

#include <algorithm>

namespace lt::records {
namespace {

constexpr const char* numberField = "rma_number";
constexpr const char* stateField = "return_state";
constexpr const char* dateField = "return_date";

std::string prefixOf(Unit unit)
{
    return std::string(nameOf(unit.part)) +
           (unit.original() ? "_" : "_spare" + std::to_string(unit.number) + "_");
}

std::string dayOf(Instant at)
{
    return utcText(at, "%Y-%m-%d");
}

} // namespace

std::string returnStateText(ReturnState state)
{
    switch (state) {
    case ReturnState::ToRequest:
        return i18n("To request");
    case ReturnState::Requested:
        return i18n("Requested");
    case ReturnState::Shipped:
        return i18n("Shipped");
    case ReturnState::Replaced:
        return i18n("Replaced");
    case ReturnState::Rejected:
        break;
    }
    return i18n("Rejected");
}

std::string paperworkOf(const Paperwork& paperwork, Unit unit, const std::string& field)
{
    auto found = paperwork.find(prefixOf(unit) + field);
    if (found == paperwork.end() && unit.original())
        found = paperwork.find(field);
    return found == paperwork.end() ? std::string() : found->second;
}

ReturnStatus returnStatusOf(const Paperwork& paperwork, Unit unit)
{
    ReturnStatus status{.rmaNumber = paperworkOf(paperwork, unit, numberField),
                        .changedOn = paperworkOf(paperwork, unit, dateField)};
    status.state = parseName<ReturnState>(paperworkOf(paperwork, unit, stateField))
                       .value_or(status.rmaNumber.empty() ? ReturnState::ToRequest : ReturnState::Requested);
    return status;
}

event::PaperworkSet paperworkFor(const CaseRecord& record, const std::vector<Unit>& units,
                                 const ReturnChange& change, Instant now)
{
    const auto parts = record.verdict ? record.verdict->value.conclusion.parts : std::vector<Part>();
    event::PaperworkSet set;
    const auto assign = [&](Unit unit, const std::string& field, const std::string& value) {
        const std::string own = prefixOf(unit) + field;
        // The only part of a case uses the case's own fields, which its report's form shows.
        const bool wholeCase = unit.original() && parts.size() == 1;
        set.values[own] = wholeCase ? "" : value;
        if (wholeCase)
            set.values[field] = value;
        if (wholeCase || !unit.original() || !value.empty() || !record.paperwork.contains(field))
            return;
        // Emptied, it would fall back on the case's value. So that value moves to the other parts.
        set.values[field] = "";
        for (const Part other : parts)
            set.values.emplace(prefixOf({other}) + field, paperworkOf(record.paperwork, {other}, field));
    };
    for (const Unit unit : units) {
        if (change.rmaNumber)
            assign(unit, numberField, *change.rmaNumber);
        if (change.state && paperworkOf(record.paperwork, unit, stateField) != nameOf(*change.state)) {
            assign(unit, stateField, std::string(nameOf(*change.state)));
            assign(unit, dateField, dayOf(now));
        }
    }
    return record.changesAmong(set);
}

Result<event::PaperworkSet> withReturnStates(const CaseRecord& record, event::PaperworkSet typed, Instant now)
{
    for (const auto& [key, value] : Paperwork(typed.values)) {
        if (!key.ends_with(stateField))
            continue;
        if (constexpr auto states = namesOf(ReturnState{}); !value.empty() && !parseName<ReturnState>(value))
            return badInput(i18n("\"%1\" is not a state of a return.", value),
                            i18n("Choose %1.", choiceText({states.begin(), states.end()})));
        const std::string prefix = key.substr(0, key.rfind(stateField));
        if (!record.changesAmong({{{key, value}}}).values.empty())
            typed.values.emplace(prefix + dateField, value.empty() ? "" : dayOf(now));
    }
    if (typed.values.contains(stateField))
        for (const Part part : valuesOf<Part>())
            if (typed.values.emplace(prefixOf({part}) + stateField, "").second)
                typed.values.emplace(prefixOf({part}) + dateField, "");
    return typed;
}

bool tracksReturn(std::string_view key)
{
    return key.ends_with(stateField) || key.ends_with(dateField) ||
           (key.ends_with(numberField) && key.find("_spare") != std::string_view::npos);
}

} // namespace lt::records
