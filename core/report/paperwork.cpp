#include "report/paperwork.h"

#include <algorithm>

namespace lt {

const std::vector<PaperworkField>& paperworkFields()
{
    static const auto known = [] {
        std::vector<PaperworkField> list{
            {.key = "technician", .label = "Technician"},
            {.key = "ticket", .label = "Ticket"},
            {.key = "rma_number", .label = "RMA number", .onlyForRma = true},
            {.key = "contract", .label = "Contract"},
            {.key = "contact", .label = "Contact"},
            {.key = "ship_to", .label = "Ship to", .severalLines = true, .onlyForRma = true},
            {.key = std::string(notesKey), .label = "Notes", .severalLines = true}};
        for (const Part part : valuesOf<Part>())
            for (const auto& [suffix, label] : {std::pair{"_vendor", "Vendor"},
                                                {"_part_number", "Part number"},
                                                {"_serial", "Serial number"}})
                list.push_back({.key = std::string(nameOf(part)) + suffix,
                                .label = label,
                                .onlyForRma = true,
                                .part = part});
        return list;
    }();
    return known;
}

std::vector<PaperworkField> paperworkFieldsFor(const CaseRecord& record)
{
    const bool rma = record.verdict && record.verdict->value.conclusion.kind == VerdictKind::Faulty;
    const auto returned = rma ? record.verdict->value.conclusion.parts : std::vector<Part>{};
    auto applying = paperworkFields();
    std::erase_if(applying, [&](const PaperworkField& field) {
        return field.part ? std::ranges::count(returned, *field.part) == 0 : field.onlyForRma && !rma;
    });
    return applying;
}

} // namespace lt
