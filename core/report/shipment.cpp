#include "report/shipment.h"

#include "base/csv.h"
#include "base/i18n.h"
#include "base/json.h"
#include "base/text.h"
#include "casefile/case_file.h"
#include "casefile/naming.h"
#include "records/return_state.h"
#include "report/paperwork.h"
#include "report/phrases.h"
#include "report/report_json.h"
#include "report/report_text.h"

#include <algorithm>

namespace lt {
namespace {

/// Empty where the case has a part for the return.
std::string whyLeftOut(const ChosenCase& each)
{
    const std::string file = each.file.string();
    if (each.record.simulated())
        return i18n("%1 is left out: it is a practice case.", file);
    if (!each.record.verdict)
        return i18n("%1 is left out: it has no verdict yet, so there is nothing to return.", file);
    if (returnedParts(each.record).empty())
        return i18n("%1 is left out: it has nothing to return.", file);
    return each.parts.empty() ? i18n("%1 is left out: it returns another part.", file) : "";
}

/// For a port, what goes into the box is its switch or line card.
std::string boxedNoun(const Shipment& shipment, const ShipmentItem& item)
{
    const CaseRecord& record = shipment.cases[item.source].record;
    const Part part = item.request().part;
    return capitalised(isSwitchPort(record, part) ? returnedForPort(record) : partNoun(record, part));
}

/// Each once, without the empty one.
std::vector<std::string> distinctValues(const Shipment& shipment, std::string_view key)
{
    std::vector<std::string> values;
    for (const ShipmentItem& item : shipment.items)
        if (std::string value = item.value(key); !value.empty() && std::ranges::count(values, value) == 0)
            values.push_back(std::move(value));
    return values;
}

} // namespace

Result<ChosenCases> chooseCases(const std::vector<WantedCase>& wanted)
{
    ChosenCases chosen;
    for (const WantedCase& asked : wanted) {
        auto record = readCase(asked.file);
        if (!record)
            return failure(record.error());
        ChosenCase next{asked.file, returnedParts(*record), std::move(*record)};
        std::erase_if(next.parts, [&](Part part) {
            return !asked.parts.empty() && std::ranges::count(asked.parts, part) == 0;
        });
        const auto same = std::ranges::find_if(chosen.cases, [&](const ChosenCase& each) {
            return each.record.opening.id == next.record.opening.id &&
                   each.record.openedAt == next.record.openedAt;
        });
        if (same == chosen.cases.end()) {
            chosen.cases.push_back(std::move(next));
            continue;
        }
        if (next.record.lastAt > same->record.lastAt)
            std::swap(next, *same);
        chosen.leftOut.push_back(i18n("%1 is left out: case %2 was given twice, and counts once.",
                                      next.file.string(), next.record.opening.id));
    }
    for (const ChosenCase& each : chosen.cases)
        if (std::string why = whyLeftOut(each); !why.empty())
            chosen.leftOut.push_back(std::move(why));
    std::erase_if(chosen.cases, [](const ChosenCase& each) { return !whyLeftOut(each).empty(); });
    if (chosen.cases.empty())
        return badInput(joined({i18n("There is no part to return."), joined(chosen.leftOut, " ")}, " "),
                        i18n("Choose real cases that found a part faulty."));
    return chosen;
}

std::string ShipmentItem::value(std::string_view key) const
{
    for (const auto* list : {&request().identity, &request().references})
        if (const auto found = std::ranges::find(*list, key, &ReportField::key); found != list->end())
            return found->value;
    return {};
}

void Shipment::add(OutgoingCase source, const std::vector<Part>& parts)
{
    for (const Part part : parts) {
        ShipmentItem item{cases.size(), reportOf(source.record, part, Audience::Vendor)};
        // Its verdict may have been withdrawn since it was chosen.
        if (item.report.returns.empty())
            continue;
        const auto vendor = [](const ShipmentItem& each) { return lowerCase(each.value("vendor")); };
        const auto place = std::ranges::upper_bound(items, vendor(item), {}, vendor);
        items.insert(place, std::move(item));
    }
    cases.push_back(std::move(source));
}

std::string shipmentTitle(const Shipment& shipment)
{
    return i18np("Return of %1 part", "Return of %1 parts", shipment.items.size());
}

std::string coverText(const Shipment& shipment)
{
    const bool numbered = std::ranges::none_of(
        shipment.items, [](const ShipmentItem& item) { return item.value(rmaNumberKey).empty(); });
    const bool masked =
        std::ranges::any_of(shipment.items, [](const ShipmentItem& item) { return item.report.masked; });
    return joined({i18n("Each part on the packing list was found faulty, and its proof follows."),
                   numbered ? i18n("Please send the replacements to the ship-to address.")
                            : i18n("Please issue an RMA number for each part that has none, and send the "
                                   "replacements to the ship-to address."),
                   masked ? i18n("Host names, accounts and network addresses are masked. An alias, such as "
                                 "host-A, holds within one case only.")
                          : ""},
                  " ");
}

std::vector<ReportField> coverFields(const Shipment& shipment)
{
    std::vector<ReportField> cover;
    for (const ShipmentItem& item : shipment.items) {
        for (ReportField field : item.request().references) {
            if (std::ranges::count(
                    names("rma_number", "contract", "technician", "company", "contact", "ship_to"),
                    field.key) == 0 ||
                std::ranges::count(cover, field.key, &ReportField::key) > 0)
                continue;
            const auto values = distinctValues(shipment, field.key);
            // An address that only some cases have still serves the box. An RMA number doesn't.
            const bool partly = field.key == rmaNumberKey && !values.empty() &&
                                std::ranges::any_of(shipment.items, [](const ShipmentItem& each) {
                                    return each.value(rmaNumberKey).empty();
                                });
            field.value = values.size() > 1 || partly ? i18n("Differs: see each part") : joined(values, "");
            cover.push_back(std::move(field));
        }
    }
    return cover;
}

ReportTable contentsTable(const Shipment& shipment)
{
    std::map<std::array<std::string, 3>, int> counts;
    for (const ShipmentItem& item : shipment.items)
        ++counts[{item.value("vendor"), boxedNoun(shipment, item), item.value("part_number")}];
    ReportTable table{
        i18n("Contents"),
        {{i18n("Quantity"), 12, true}, {i18n("Part"), 28}, {i18n("Vendor"), 30}, {i18n("Part number"), 30}}};
    for (const auto& [kind, count] : counts)
        table.rows.push_back({{std::to_string(count), kind[1], kind[0], kind[2]}});
    return table;
}

ReportTable packingList(const Shipment& shipment)
{
    ReportTable table{i18n("Packing list"),
                      {{i18n("Item"), 6},
                       {i18n("Part"), 12},
                       {i18n("Vendor"), 13},
                       {i18n("Part number"), 19},
                       {i18n("Serial number"), 21},
                       {i18n("RMA number"), 14},
                       {i18n("Ticket"), 12},
                       {i18n("Case"), 9}}};
    for (const ShipmentItem& item : shipment.items)
        table.rows.push_back({{std::to_string(table.rows.size() + 1), boxedNoun(shipment, item),
                               item.value("vendor"), item.value("part_number"), item.value("serial"),
                               item.value(rmaNumberKey), item.value("ticket"), item.report.caseId}});
    return table;
}

std::vector<std::string> doubtsAbout(const Shipment& shipment)
{
    std::vector<std::string> doubts;
    if (const auto vendors = distinctValues(shipment, "vendor"); vendors.size() > 1)
        doubts.push_back(i18n("The parts are of several vendors: %1. Unless one supplier takes them all, "
                              "make a return for each.",
                              listText(vendors)));
    if (distinctValues(shipment, "ship_to").size() > 1)
        doubts.push_back(i18n("The cases have different ship-to addresses."));
    std::map<std::string, std::string> caseOfSerial;
    std::map<std::string, std::vector<std::string>> casesLacking;
    for (const ShipmentItem& item : shipment.items) {
        const std::string& id = item.report.caseId;
        const std::string serial = item.value("serial");
        if (const auto [first, isNew] = caseOfSerial.emplace(serial, id); !isNew && !serial.empty())
            doubts.push_back(i18n("Serial number %1 is listed for case %2 and again for case %3.", serial,
                                  first->second, id));
        const auto state =
            records::returnStatusOf(shipment.cases[item.source].record.paperwork, {item.request().part})
                .state;
        if (state > records::ReturnState::Requested)
            doubts.push_back(
                i18n("A part of case %1 already has the state \"%2\".", id, records::returnStateText(state)));
        for (const ReportField& field : missingFields(item.report))
            if (auto& ids = casesLacking[field.key]; std::ranges::count(ids, id) == 0)
                ids.push_back(id);
    }
    std::vector<std::string> lacking;
    for (const auto& [key, ids] : casesLacking)
        lacking.push_back(ids.size() == shipment.cases.size() ? key : key + " (" + joined(ids, ", ") + ")");
    if (!lacking.empty())
        doubts.push_back(i18n("Still missing: %1.", listText(lacking)));
    return doubts;
}

std::string shipmentText(const Shipment& shipment)
{
    std::string text = coverSheetText(shipmentTitle(shipment), coverText(shipment), coverFields(shipment),
                                      packingList(shipment));
    for (const ShipmentItem& item : shipment.items)
        text.append("\n\n").append(reportText(item.report));
    return text;
}

std::string shipmentJson(const Shipment& shipment)
{
    auto parts = json::Value::array();
    for (const ShipmentItem& item : shipment.items) {
        json::Value part{
            {"item", parts.size() + 1}, {"case", item.report.caseId}, {"part", nameOf(item.request().part)}};
        for (const char* key : {"vendor", "part_number", "serial", "rma_number", "ticket"})
            part[key] = json::textOrNull(item.value(key));
        parts.push_back(std::move(part));
    }
    auto reports = json::Value::array();
    for (const OutgoingCase& each : shipment.cases)
        reports.push_back(json::parse(reportJson(reportOf(each.record))));
    return json::dump({{"packing_list", std::move(parts)}, {"reports", std::move(reports)}}, 2) + "\n";
}

std::string packingListCsv(const Shipment& shipment)
{
    std::string csv;
    appendRow(csv, {"item", "part", "vendor", "part_number", "serial", "rma_number", "ticket", "case"});
    for (TableRow& row : packingList(shipment).rows) {
        std::transform(row.cells.begin() + 1, row.cells.end(), row.cells.begin() + 1, textCell);
        appendRow(csv, row.cells);
    }
    return csv;
}

} // namespace lt
