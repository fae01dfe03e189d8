#include "report/paperwork.h"

#include "base/i18n.h"

#include <algorithm>

namespace lt {
namespace {

using PaperworkFields = std::vector<PaperworkField>;

PaperworkFields usualReferences(bool rma)
{
    PaperworkFields list{{"ticket", i18n("Ticket"), true},
                         {std::string(symptomKey), i18n("Reported symptom")},
                         {std::string(firstSeenKey), i18n("First seen")},
                         {std::string(rmaNumberKey), i18n("RMA number")},
                         {"contract", i18n("Contract"), rma},
                         {"technician", i18n("Technician"), true},
                         {"company", i18n("Company")},
                         {std::string(serverSerialKey), i18n("Server serial number")},
                         {"contact", i18n("Contact"), rma, true},
                         {"ship_to", i18n("Ship to"), true, true}};
    if (!rma)
        std::erase_if(list, [](const auto& field) {
            return field.key == rmaNumberKey || field.key == firstSeenKey || field.key == "ship_to";
        });
    return list;
}

PaperworkFields usualUnitFields()
{
    const std::string replacement(replacementPrefix);
    return {{"vendor", i18n("Vendor"), true},
            {"part_number", i18n("Part number"), true},
            {"serial", i18n("Serial number"), true},
            {"revision", i18n("Revision")},
            {"firmware", i18n("Firmware")},
            {replacement + "part_number", i18n("Replacement's part number")},
            {replacement + "serial", i18n("Replacement's serial number")}};
}

bool holdsKey(const PaperworkFields& list, std::string_view key)
{
    return std::ranges::any_of(list, [&](const PaperworkField& field) { return field.key == key; });
}

void applyTemplate(PaperworkFields& list, const VendorTemplate& vendor)
{
    for (const TemplateField& given : vendor.fields) {
        for (PaperworkField& field : list) {
            if (field.key != given.key)
                continue;
            field.label = given.label.empty() ? field.label : given.label;
            field.required = given.required;
            field.severalLines = field.severalLines || given.severalLines;
        }
    }
}

} // namespace

std::string PaperworkField::stem() const
{
    return key.substr(part ? nameOf(*part).size() + 1 : 0);
}

std::vector<Part> returnedParts(const CaseRecord& record)
{
    const bool rma = record.verdict && record.verdict->value.conclusion.kind == VerdictKind::Faulty;
    return rma ? record.verdict->value.conclusion.parts : std::vector<Part>{};
}

VendorTemplate templateFor(const CaseRecord& record, Part part)
{
    for (const auto& key : {std::optional(part), std::optional<Part>()})
        if (const auto found = record.templates.find(key); found != record.templates.end())
            return found->second;
    return {};
}

PaperworkFields referenceFields(const CaseRecord& record, std::optional<Part> part)
{
    const auto parts = part ? std::vector{*part} : returnedParts(record);
    PaperworkFields list = usualReferences(!parts.empty());
    for (const Part each : parts) {
        const VendorTemplate vendor = templateFor(record, each);
        for (const TemplateField& given : vendor.fields)
            if (!holdsKey(list, given.key) && !holdsKey(usualUnitFields(), given.key) &&
                given.key != notesKey && given.key != maskAlsoKey)
                list.push_back({given.key, given.key});
        applyTemplate(list, vendor);
    }
    std::stable_partition(list.begin(), list.end(), [](const auto& field) { return !field.severalLines; });
    return list;
}

PaperworkFields unitFields(const CaseRecord& record, Part part)
{
    PaperworkFields list = usualUnitFields();
    applyTemplate(list, templateFor(record, part));
    for (PaperworkField& field : list)
        field = fieldOfPart(field, part);
    return list;
}

PaperworkField fieldOfPart(PaperworkField field, Part part)
{
    field.key = std::string(nameOf(part)) + "_" + field.key;
    field.part = part;
    return field;
}

PaperworkFields paperworkFieldsFor(const CaseRecord& record)
{
    PaperworkFields list = referenceFields(record, std::nullopt);
    list.push_back({.key = std::string(notesKey), .label = i18n("Notes"), .severalLines = true});
    const auto parts = returnedParts(record);
    for (const Part part : parts) {
        for (const PaperworkField& field : unitFields(record, part))
            list.push_back(field);
        // Two requests may go to two vendors.
        for (const PaperworkField& field : referenceFields(record, part))
            if (parts.size() > 1 && (field.key == rmaNumberKey || field.key == "contract"))
                list.push_back(fieldOfPart({field.key, field.label}, part));
    }
    return list;
}

bool isKnownField(const CaseRecord& record, const std::string& key)
{
    for (const Part part : valuesOf<Part>())
        for (const PaperworkFields& list : {referenceFields(record, part), usualUnitFields()})
            for (const PaperworkField& field : list)
                if (key == fieldOfPart(field, part).key)
                    return true;
    for (const std::string field : {"return_state", "return_date"})
        if (key == field || std::ranges::any_of(valuesOf<Part>(), [&](Part part) {
                return key == fieldOfPart({field}, part).key;
            }))
            return true;
    return key == maskAlsoKey || holdsKey(usualReferences(true), key) ||
           holdsKey(paperworkFieldsFor(record), key);
}

std::string typedValue(const CaseRecord& record, std::string_view key)
{
    const auto found = record.paperwork.find(std::string(key));
    return found == record.paperwork.end() ? std::string() : found->second;
}

} // namespace lt
