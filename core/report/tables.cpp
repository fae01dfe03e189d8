#include "report/tables.h"

#include "base/text.h"
#include "report/traffic_tables.h"

#include <fmt/core.h>

namespace lt {
namespace {

std::string joined(const std::vector<std::string>& pieces, std::string_view separator)
{
    std::string text;
    for (const auto& piece : pieces)
        if (!piece.empty())
            text.append(text.empty() ? "" : separator).append(piece);
    return text;
}

std::string labelled(const char* label, const std::string& value)
{
    return value.empty() ? value : label + value;
}

std::string hardwareText(const Identity& identity)
{
    return joined({joined({identity.vendor, identity.partNumber}, " "), labelled("serial ", identity.serial),
                   labelled("revision ", identity.revision), labelled("firmware ", identity.firmware)},
                  ", ");
}

std::string linkSentence(const LinkDescription& found)
{
    std::string text =
        fmt::format("{}, link {}", fabricText(found.fabric),
                    found.link.state == PortState::Unknown ? "state unknown" : nameOf(found.link.state));
    if (found.link.rate)
        text += " at " + rateText(*found.link.rate, found.fabric);
    if (found.expectedRate && found.expectedRate != found.link.rate)
        text += "; expected " + rateText(*found.expectedRate, found.fabric);
    return text + ".";
}

std::string errorsCell(const ReportTrial& trial, End end)
{
    const auto errors = trial.ends[end].errors();
    if (!errors)
        return "not measured";
    if (trial.exact(end))
        return groupedDigits(*errors);
    return *errors == 0 ? "none seen" : "at least " + groupedDigits(*errors);
}

std::string coverageSentences(const Report& report, const ReportTrial& trial)
{
    std::vector<std::string> sentences;
    if (const Seconds lost = trial.duration - Seconds(trial.secondsInContact); lost > Seconds(0))
        sentences.push_back(fmt::format("No contact for {}.", durationText(lost)));
    for (const End end : valuesOf<End>())
        if (trial.ends[end].errors() && trial.ends[end].secondsComplete < trial.secondsInContact)
            sentences.push_back(
                fmt::format("At {}, some counters could not tell for {}.", report.endNames[end],
                            durationText(Seconds(trial.secondsInContact - trial.ends[end].secondsComplete))));
    return joined(sentences, " ");
}

TableRow trialRow(const Report& report, const ReportTrial& trial)
{
    const auto& rate = trial.start.link.rate;
    const std::string change = trial.change.empty()
                                   ? (trial.number == 1 ? "As found" : "None")
                                   : fmt::format("{} ({})", trial.change, nameOf(trial.start.basis));
    const std::string fitted =
        fmt::format("With {}{}.", trial.fitted,
                    rate && report.link ? ", at " + rateText(*rate, report.link->fabric) : "; rate unknown");
    const std::string remarks =
        joined({trial.start.acceptance ? "An acceptance soak, after the verdict." : "",
                coverageSentences(report, trial), trial.end ? trial.end->note : ""},
               " ");
    return {
        {fmt::format("{} {}", trial.number, trial.start.name), change, utcText(trial.start.from, "%H:%M:%S"),
         durationText(trial.duration), errorsCell(trial, End::Near), errorsCell(trial, End::Far),
         trial.erroredSeconds ? groupedDigits(*trial.erroredSeconds) : "not measured", outcomeText(trial)},
        joined({fitted, remarks}, "\n")};
}

ReportTable countersTable(const Report& report)
{
    ReportTable table{
        "Counters that rose",
        {{"Trial", 6}, {"At", 13}, {"Counter", 29}, {"Rise", 12, true}, {"Class", 13}, {"Meaning", 35}}};
    for (const ReportTrial& trial : report.trials)
        for (const End end : valuesOf<End>())
            for (const auto& [name, rise] : trial.ends[end].rises)
                if (const CounterInfo* info = counterNamed(name); !info || info->trouble)
                    table.rows.push_back(
                        {{std::to_string(trial.number), report.endNames[end], name, groupedDigits(rise),
                          std::string(nameOf(info ? *info->trouble : Trouble::Unknown)),
                          std::string(info ? info->meaning : "")}});
    table.footnote = "Only physical counters are counted as errors. Each end counts what it receives.";
    return table;
}

ReportTable abilitiesTable(const Report& report)
{
    ReportTable table{"What could be measured",
                      {{"Measure", 30}, {"Available", 12}, {"How, or why not", 58}}};
    for (const Ability& ability : report.abilities)
        table.rows.push_back(
            {{std::string(measureText(ability.measure)), ability.available ? "yes" : "no", ability.detail}});
    return table;
}

ReportTable findingsTable(const Report& report)
{
    ReportTable table{"Findings", {{"Time (UTC)", 21}, {"Severity", 10}, {"Finding", 69}}};
    for (const auto& [at, finding] : report.findings)
        table.rows.push_back({{utcText(at), std::string(nameOf(finding.severity)), finding.text}});
    return table;
}

ReportTable timelineTable(const Report& report)
{
    ReportTable table{"Timeline", {{"Time (UTC)", 21}, {"Event", 79}}};
    for (const auto& [at, text] : report.timeline)
        table.rows.push_back({{utcText(at), text}});
    return table;
}

ReportTable otherPaperworkTable(const Report& report)
{
    ReportTable table{"Other details", {{"Field", 21}, {"Value", 79}}};
    for (const ReportField& field : report.otherPaperwork)
        table.rows.push_back({{field.label, field.value}});
    return table;
}

} // namespace

ReportTable endsTable(const Report& report)
{
    ReportTable table{"The link as found", {{"End", 9}, {"Port", 27}, {"GUID", 22}, {"Hardware", 42}}};
    if (!report.link)
        return table;
    const auto addRow = [&](const char* name, const std::optional<Endpoint>& end) {
        const auto known = [](const std::string& text) { return text.empty() ? "unknown" : text; };
        table.rows.push_back({{name, known(end ? endpointText(*end) : ""), known(end ? end->guid : ""),
                               known(end ? hardwareText(end->identity) : "")}});
    };
    addRow("Node", report.link->nearEnd);
    addRow("Far", report.link->link.farEnd);
    table.footnote = linkSentence(*report.link);
    return table;
}

ReportTable trialsTable(const Report& report)
{
    ReportTable table{"Trials",
                      {{"Trial", 16},
                       {"Change", 21},
                       {"Start (UTC)", 10},
                       {"Duration", 12, true},
                       {"Errors at " + report.endNames[End::Near], 11, true},
                       {"Errors at " + report.endNames[End::Far], 11, true},
                       {"Errored seconds", 12, true},
                       {"Outcome", 15}}};
    for (const ReportTrial& trial : report.trials)
        table.rows.push_back(trialRow(report, trial));
    table.footnote =
        "Observed: seen on the link. Stated: the technician's word. Errors during handling are not counted.";
    return table;
}

std::vector<ReportTable> supportingTables(const Report& report)
{
    std::vector<ReportTable> tables = report.hardware;
    tables.insert(tables.end(),
                  {latencyTable(report), dataTable(report), countersTable(report), abilitiesTable(report),
                   findingsTable(report), timelineTable(report), otherPaperworkTable(report)});
    return tables;
}

std::string verdictLine(const Report& report)
{
    if (!report.conclusion)
        return {};
    return joined({report.confidence ? fmt::format("Confidence {}.", percentText(*report.confidence)) : "",
                   fmt::format("Issued {} UTC.", utcText(report.conclusion->at))},
                  " ");
}

std::string badSparesLine(const Report& report)
{
    return report.badSpares.empty()
               ? ""
               : fmt::format("Spares that proved faulty: {}.", listText(report.badSpares));
}

std::string fieldText(const ReportField& field)
{
    return field.remark.empty() ? field.value : fmt::format("{} ({})", field.value, field.remark);
}

} // namespace lt
