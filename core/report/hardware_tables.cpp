#include "report/hardware_tables.h"

#include "base/text.h"
#include "casefile/naming.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace lt {
namespace {

void addLight(ReportTable& table, const std::string& end, const char* what, const formats::Gauge& gauge)
{
    std::vector<std::string> values;
    std::vector<std::string> outside;
    for (const auto& lane : gauge.lanes) {
        values.push_back(!lane ? "?" : *lane <= formats::darkDbm ? "dark" : fmt::format("{:.1f}", *lane));
        if (lane && (*lane < gauge.low.value_or(*lane) || *lane > gauge.high.value_or(*lane)))
            outside.push_back(std::to_string(values.size()));
    }
    if (values.empty())
        return;
    const bool limited = gauge.low && gauge.high;
    table.rows.push_back({{end, what, fmt::format("{} dBm", fmt::join(values, ", ")),
                           limited ? fmt::format("{:.1f} to {:.1f} dBm", *gauge.low, *gauge.high) : "unknown",
                           !outside.empty() ? fmt::format("OUTSIDE on lane{} {}",
                                                          outside.size() > 1 ? "s" : "", listText(outside))
                           : limited        ? "within"
                                            : ""}});
}

void addHistogram(ReportTable& table, const std::string& end, const std::vector<formats::FecBin>& histogram)
{
    // RS(544,514) repairs 15 symbols, and SONiC's link test fails any codeword that needs 7 or more.
    constexpr int longCodeRepairs = 15;
    constexpr int mostHealthy = 6;
    std::vector<std::string> counts;
    int worst = 0;
    for (const formats::FecBin& bin : histogram) {
        if (bin.from == 0 || bin.count == 0)
            continue;
        counts.push_back(fmt::format("{}{}: {}", bin.from,
                                     bin.to > bin.from ? fmt::format("-{}", bin.to) : "",
                                     groupedDigits(bin.count)));
        worst = std::max(worst, bin.from);
    }
    if (histogram.empty())
        return;
    const bool limited = histogram.back().to >= longCodeRepairs;
    table.rows.push_back({{end, "Codewords by symbols repaired",
                           counts.empty() ? "none" : fmt::format("{}", fmt::join(counts, "; ")),
                           limited ? fmt::format("up to {} symbols", mostHealthy) : "unknown",
                           !limited              ? ""
                           : worst > mostHealthy ? fmt::format("OUTSIDE: up to {}", worst)
                                                 : "within"}});
}

} // namespace

ReportTable partsTable(const CaseRecord& record)
{
    ReportTable table{"Parts seen",
                      {{"Unit", 7},
                       {"Vendor", 4},
                       {"Part number", 5},
                       {"Serial number", 5},
                       {"Revision", 3},
                       {"Firmware", 3}}};
    for (const Part part : valuesOf<Part>()) {
        std::set<int> numbers;
        for (const Sighting& sighting : record.sightings)
            numbers.insert(part == Part::SwitchPort ? 0 : sighting.setup[part]);
        for (const int number : numbers) {
            const Identity identity = identityOf(record, {part, number});
            if (!identity.serial.empty())
                table.rows.push_back(
                    {{part == Part::SwitchPort ? endText(record, End::Far)
                                               : capitalised(unitText(record, {part, number})),
                      identity.vendor, identity.partNumber, identity.serial, identity.revision,
                      identity.firmware}});
        }
    }
    return table;
}

ReportTable signalTable(const CaseRecord& record)
{
    ReportTable table{"Signal as found",
                      {{"At", 3}, {"Measure", 5}, {"By lane or bin", 7}, {"Limit", 4}, {"Result", 4}}};
    for (const End end : valuesOf<End>()) {
        if (record.sightings.empty())
            break;
        const formats::PortReport& port = record.sightings.front().ends[end];
        if (port.module.copper != true) {
            addLight(table, endText(record, end), "Light received", port.module.receivedDbm);
            addLight(table, endText(record, end), "Light sent", port.module.sentDbm);
        }
        addHistogram(table, endText(record, end), port.signal.histogram);
    }
    table.footnote = "Light limits are the module's own. Codewords are counted since the port's counters "
                     "were last cleared.";
    return table;
}

} // namespace lt
