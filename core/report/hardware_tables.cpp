#include "report/hardware_tables.h"

#include "base/i18n.h"
#include "base/text.h"
#include "casefile/naming.h"
#include "formats/margin.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace lt {
namespace {

void addLight(ReportTable& table, const std::string& end, const std::string& what,
              const formats::Gauge& gauge, const std::vector<Grade>& grades)
{
    std::vector<std::string> values;
    std::vector<std::string> outside;
    for (std::size_t lane = 0; lane < grades.size(); ++lane) {
        const auto dbm = gauge.lanes[lane];
        values.push_back(!dbm                            ? "?"
                         : grades[lane] == Grade::Unused ? i18nc("a lane", "unused")
                         : formats::isDark(dbm)          ? i18n("dark")
                                                         : fmt::format("{:.1f}", *dbm));
        if (grades[lane] == Grade::Low || grades[lane] == Grade::High)
            outside.push_back(std::to_string(lane + 1));
    }
    if (values.empty())
        return;
    const auto has = [&](Grade grade) { return std::ranges::count(grades, grade) > 0; };
    table.rows.push_back({{end, what, fmt::format("{} dBm", fmt::join(values, ", ")),
                           gauge.low && gauge.high ? i18n("%1 to %2 dBm", fmt::format("{:.1f}", *gauge.low),
                                                          fmt::format("{:.1f}", *gauge.high))
                                                   : i18n("unknown"),
                           !outside.empty()       ? i18np("OUTSIDE on lane %2", "OUTSIDE on lanes %2",
                                                          outside.size(), listText(outside))
                           : has(Grade::Doubtful) ? i18n("dark lanes may be unused")
                           : has(Grade::Within)   ? i18nc("a limit", "within")
                                                  : ""}});
}

void addHistogram(ReportTable& table, const std::string& end, const std::vector<formats::FecBin>& histogram,
                  const MarginGrade& grade)
{
    if (histogram.empty())
        return;
    std::vector<std::string> counts;
    for (const formats::FecBin& bin : histogram)
        if (bin.from > 0 && bin.count > 0)
            counts.push_back(fmt::format("{}{}: {}", bin.from,
                                         bin.to > bin.from ? fmt::format("-{}", bin.to) : "",
                                         groupedDigits(bin.count)));
    const bool limited = grade.codewords != Grade::Unknown;
    table.rows.push_back(
        {{end, i18n("Codewords by symbols repaired"),
          counts.empty() ? i18nc("codewords", "none") : fmt::format("{}", fmt::join(counts, "; ")),
          limited ? i18np("up to %1 symbol", "up to %1 symbols", grade.mostAllowed) : i18n("unknown"),
          grade.codewords == Grade::High       ? i18n("OUTSIDE: up to %1", grade.worst)
          : grade.codewords == Grade::Doubtful ? i18n("within, but worth watching")
          : limited                            ? i18nc("a limit", "within")
                                               : ""}});
}

} // namespace

ReportTable partsTable(const CaseRecord& record)
{
    ReportTable table{i18n("Parts seen"),
                      {{i18nc("a piece of hardware", "Unit"), 7},
                       {i18n("Vendor"), 4},
                       {i18n("Part number"), 5},
                       {i18n("Serial number"), 5},
                       {i18n("Revision"), 3},
                       {i18n("Firmware"), 3}}};
    for (const Part part : valuesOf<Part>()) {
        std::set<int> numbers;
        for (const PartInspection& inspection : record.inspections)
            numbers.insert(part == Part::SwitchPort ? 0 : inspection.setup[part]);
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
    ReportTable table{i18n("Signal as found"),
                      {{i18nc("heading over the link's ends", "At"), 3},
                       {i18nc("what was measured", "Measure"), 5},
                       {i18n("By lane or bin"), 7},
                       {i18n("Limit"), 4},
                       {i18n("Result"), 4}}};
    for (const End end : valuesOf<End>()) {
        if (record.inspections.empty())
            break;
        const formats::PortReport& port = record.inspections.front().ends[end];
        const MarginGrade grade = formats::gradeMargin(port);
        addLight(table, endText(record, end), i18n("Light received"), port.module.receivedDbm,
                 grade.received);
        addLight(table, endText(record, end), i18n("Light sent"), port.module.sentDbm, grade.sent);
        addHistogram(table, endText(record, end), port.margin.histogram, grade);
    }
    table.footnote =
        i18n("Light limits are the module's own. Codewords are counted since the port's counters "
             "were last cleared.");
    return table;
}

} // namespace lt
