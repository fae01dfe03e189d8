#include "report/tables.h"

#include "base/i18n.h"
#include "base/text.h"
#include "casefile/naming.h"
#include "report/phrases.h"
#include "report/traffic_tables.h"

#include "report/margin_tables.h"
#include <map>

namespace lt {
namespace {

std::string hardwareText(const Identity& identity)
{
    const auto& [vendor, partNumber, serial, revision, firmware] = identity;
    return joined({joined({vendor, partNumber}, " "), serial.empty() ? "" : i18n("serial %1", serial),
                   revision.empty() ? "" : i18n("revision %1", revision),
                   firmware.empty() ? "" : i18n("firmware %1", firmware)},
                  ", ");
}

std::string linkSentence(const LinkDescription& found)
{
    const std::array states{i18n("link state unknown"), i18n("link down"), i18n("link training"),
                            i18n("link active")};
    std::string state = states.at(static_cast<std::size_t>(found.link.state));
    if (found.link.rate)
        state =
            i18nc("a link's state, at a rate", "%1 at %2", state, rateText(*found.link.rate, found.fabric));
    if (!found.expectedRate || found.expectedRate == found.link.rate)
        return i18nc("a fabric, and a link's state", "%1, %2.", fabricText(found.fabric), state);
    // TRANSLATORS: a fabric, a link's state, and a rate.
    return i18n("%1, %2; expected %3.", fabricText(found.fabric), state,
                rateText(*found.expectedRate, found.fabric));
}

std::string placeSentence(const Places& places, End end)
{
    const Place& place = places.ends[end];
    std::vector<std::string> pieces{placeText(place)};
    if (!place.assetTag.empty())
        pieces.push_back(i18n("asset tag %1", place.assetTag));
    if (end == End::Far && !places.switchName.empty())
        pieces.push_back(i18n("switch %1", places.switchName));
    if (end == End::Far && !places.portLabel.empty())
        pieces.push_back(i18n("port label %1", places.portLabel));
    if (end == End::Far && !places.cableLabel.empty())
        pieces.push_back(i18n("cable label %1", places.cableLabel));
    return capitalised(joined(pieces, "; "));
}

std::string troubleClassText(Trouble trouble)
{
    return std::array{i18n("physical"),
                      i18n("congestion"),
                      i18n("configuration"),
                      i18n("upstream"),
                      i18nc("a class of trouble", "host"),
                      i18n("unknown")}
        .at(static_cast<std::size_t>(trouble));
}

ReportTable causesTable(const Report& report)
{
    ReportTable table{i18n("Causes ruled out, and causes not tested"),
                      {{i18n("Cause"), 25}, {i18n("Result"), 15}, {i18n("Why"), 60}}};
    for (const CauseChecked& cause : report.causes)
        table.rows.push_back({{cause.name, causeStatusText(cause.status), cause.evidence}});
    return table;
}

ReportTable closeOutTable(const Report& report)
{
    ReportTable table{i18n("How the link was left"), {{i18n("Item"), 21}, {i18n("State"), 79}}};
    const std::map<std::string, std::string> titles{
        {"traffic", i18n("Traffic")},     {"cabling", i18n("Cabling")},
        {"tape-off", i18n("Tape off")},   {"other-links", i18n("Other links")},
        {"own-drops", i18n("Own drops")}, {"return-to-service", i18n("Return to service")},
        {"keep-parts", i18n("To keep")},  {"jobs", i18n("Jobs")}};
    for (const auto& [id, text, command] : report.closeOut)
        table.rows.push_back({{titles.contains(id) ? titles.at(id) : id, joined({text, command}, "\n")}});
    return table;
}

ReportTable versionsTable(const Report& report)
{
    ReportTable table{i18n("Tools and versions"),
                      {{i18nc("heading over what has a version", "Of"), 35}, {i18n("Version"), 65}}};
    for (const auto& [name, value] : report.versions)
        table.rows.push_back({{translated(name.c_str()), value}});
    return table;
}

ReportTable countersTable(const Report& report)
{
    ReportTable table{i18n("Counters that rose"),
                      {{i18n("Trial"), 6},
                       {i18nc("heading over the link's ends", "At"), 13},
                       {i18n("Counter"), 28},
                       {i18n("Rise"), 17, true},
                       {i18n("Class"), 13},
                       {i18n("Meaning"), 35}}};
    for (const ReportTrial& trial : report.trials)
        for (const End end : valuesOf<End>())
            for (const auto& [name, rise] : trial.ends[end].rises)
                if (const CounterInfo* info = counterNamed(name); !info || info->trouble)
                    table.rows.push_back(
                        {{std::to_string(trial.number), report.endNames[end], std::string(name),
                          groupedDigits(rise), troubleClassText(info ? *info->trouble : Trouble::Unknown),
                          std::string(info ? info->meaning() : "")}});
    table.footnote = i18n("Only physical counters are counted as errors. Each end counts what it receives.");
    return table;
}

ReportTable abilitiesTable(const Report& report)
{
    ReportTable table{i18n("What could be measured"),
                      {{i18nc("what was measured", "Measure"), 30},
                       {i18n("Available"), 12},
                       {i18n("How, or why not"), 58}}};
    for (const Ability& ability : report.abilities)
        table.rows.push_back({{std::string(measureText(ability.measure)),
                               ability.available ? i18n("yes") : i18n("no"), ability.detail}});
    return table;
}

ReportTable findingsTable(const Report& report)
{
    ReportTable table{i18n("Findings"),
                      {{i18n("Time (UTC)"), 21}, {i18n("Severity"), 10}, {i18n("Finding"), 69}}};
    for (const auto& [at, finding] : report.findings)
        table.rows.push_back(
            {{utcText(at), finding.severity == Severity::Warning ? i18n("warning") : i18n("note"),
              finding.text}});
    return table;
}

ReportTable timelineTable(const Report& report)
{
    ReportTable table{i18n("Timeline"), {{i18n("Time (UTC)"), 21}, {i18n("Event"), 79}}};
    for (const auto& [at, text] : report.timeline)
        table.rows.push_back({{utcText(at), text}});
    return table;
}

ReportTable otherPaperworkTable(const Report& report)
{
    ReportTable table{i18n("Other details"), {{i18n("Field"), 21}, {i18n("Value"), 79}}};
    for (const ReportField& field : report.otherPaperwork)
        table.rows.push_back({{field.label, field.value}});
    return table;
}

} // namespace

ReportTable endsTable(const Report& report)
{
    ReportTable table{
        i18n("The link as found"),
        {{i18nc("of a link", "End"), 9}, {i18n("Port"), 27}, {"GUID", 22}, {i18n("Hardware and place"), 42}}};
    if (!report.link)
        return table;
    const auto addRow = [&](const std::string& name, End which, const std::optional<Endpoint>& end) {
        const auto known = [](const std::string& text) { return text.empty() ? i18n("unknown") : text; };
        table.rows.push_back({{name, known(end ? endpointText(*end) : ""), known(end ? end->guid : ""),
                               known(end ? hardwareText(end->identity) : "")}});
        if (const std::string place = placeSentence(report.places, which); !place.empty())
            table.rows.back().cells.back() += "\n" + place;
    };
    addRow(report.link->nearEnd.isSwitch ? i18n("Near") : i18n("Node"), End::Near, report.link->nearEnd);
    addRow(i18n("Far"), End::Far, report.link->link.farEnd);
    table.footnote = linkSentence(*report.link);
    return table;
}

std::vector<ReportTable> supportingTables(const Report& report)
{
    std::vector<ReportTable> tables{marginTable(report), dropsTable(report), latencyTable(report),
                                    causesTable(report)};
    tables.insert(tables.end(), report.hardware.begin(), report.hardware.end());
    tables.insert(tables.end(), {dataTable(report), countersTable(report), abilitiesTable(report),
                                 findingsTable(report), timelineTable(report), closeOutTable(report),
                                 versionsTable(report), otherPaperworkTable(report)});
    return tables;
}

} // namespace lt
