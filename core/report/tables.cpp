#include "report/tables.h"

#include "base/text.h"
#include "casefile/naming.h"
#include "report/traffic_tables.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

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
    // A typed count spans its own two readings, which needn't be the trial's ends.
    if (trial.stated[end])
        return groupedDigits(*errors) + " (stated)";
    if (trial.exact(end))
        return groupedDigits(*errors);
    return *errors == 0 ? "none seen" : "at least " + groupedDigits(*errors);
}

std::string marginCell(const ReportTrial& trial)
{
    const auto margin = trial.margin();
    if (!margin)
        return "unknown";
    const std::string size = groupedDigits(static_cast<std::uint64_t>(std::min(std::abs(*margin), 1e19)));
    if (*margin < 0)
        return size + " over";
    // Few errors say nothing for a link that was down or slow.
    if (!trial.trouble.empty())
        return "doesn't apply";
    if (!trial.exact(End::Near) || !trial.exact(End::Far))
        return "within, as far as seen";
    return *margin == 0 ? "at the limit" : size + " under";
}

std::string serialsSentence(const Report& report, const ReportTrial& trial)
{
    std::vector<std::string> serials;
    for (const auto& [part, serial] : trial.serials)
        serials.push_back(report.diagram.parts[part].label + " " + serial);
    return serials.empty() ? "No serial number was read." : "Serials read: " + joined(serials, "; ") + ".";
}

std::string placeSentence(const Places& places, End end)
{
    const bool far = end == End::Far;
    return capitalised(joined({placeText(places.ends[end]), labelled("asset tag ", places.ends[end].assetTag),
                               labelled("switch ", far ? places.switchName : ""),
                               labelled("port label ", far ? places.portLabel : ""),
                               labelled("cable label ", far ? places.cableLabel : "")},
                              "; "));
}

std::string coverageSentences(const Report& report, const ReportTrial& trial)
{
    std::vector<std::string> sentences;
    if (const Seconds lost = trial.duration - Seconds(trial.secondsInContact); lost > Seconds(0))
        sentences.push_back(fmt::format("No contact for {}.", durationText(lost)));
    for (const End end : valuesOf<End>())
        if (trial.ends[end].errors() && !trial.stated[end] &&
            trial.ends[end].secondsComplete < trial.secondsInContact)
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
        fmt::format("From {} UTC, with {}{}.", utcText(trial.start.from, "%H:%M:%S"), trial.fitted,
                    rate && report.link ? ", at " + rateText(*rate, report.link->fabric) : "; rate unknown");
    const std::string note = trial.end ? trial.end->note : "";
    const std::string trouble = capitalised(trial.trouble);
    const std::string noLoad = report.byPhone ? "unknown" : "none seen";
    const std::string remarks = joined(
        {serialsSentence(report, trial),
         trial.erroredSeconds > 0 ? fmt::format("Errored seconds: {}.", groupedDigits(*trial.erroredSeconds))
                                  : "",
         note.find(trouble) == std::string::npos ? trouble + "." : "",
         trial.start.acceptance ? "An acceptance soak, after the verdict." : "",
         coverageSentences(report, trial), note},
        " ");
    return {{fmt::format("{} {}", trial.number, trial.start.name), change, durationText(trial.duration),
             trial.load.empty() ? noLoad : trial.load, errorsCell(trial, End::Near),
             errorsCell(trial, End::Far), groupedDigits(trial.errorLimit), marginCell(trial),
             outcomeText(trial)},
            joined({fitted, remarks}, "\n")};
}

ReportTable causesTable(const Report& report)
{
    ReportTable table{"Causes ruled out, and causes not tested",
                      {{"Cause", 25}, {"Result", 15}, {"Why", 60}}};
    for (const CauseChecked& cause : report.causes)
        table.rows.push_back({{cause.name, standingText(cause.standing), cause.evidence}});
    return table;
}

ReportTable closeOutTable(const Report& report)
{
    ReportTable table{"How the link was left", {{"Item", 21}, {"State", 79}}};
    for (const CloseOutItem& item : report.closeOut) {
        std::string name = capitalised(item.id);
        std::ranges::replace(name, '-', ' ');
        table.rows.push_back({{name, joined({item.text, item.command}, "\n")}});
    }
    return table;
}

ReportTable versionsTable(const Report& report)
{
    ReportTable table{"Tools and versions", {{"Of", 35}, {"Version", 65}}};
    for (const auto& [name, value] : report.versions)
        table.rows.push_back({{name, value}});
    return table;
}

ReportTable countersTable(const Report& report)
{
    ReportTable table{
        "Counters that rose",
        {{"Trial", 6}, {"At", 13}, {"Counter", 28}, {"Rise", 17, true}, {"Class", 13}, {"Meaning", 35}}};
    for (const ReportTrial& trial : report.trials)
        for (const End end : valuesOf<End>())
            for (const auto& [name, rise] : trial.ends[end].rises)
                if (const CounterInfo* info = counterNamed(name); !info || info->trouble)
                    table.rows.push_back(
                        {{std::to_string(trial.number), report.endNames[end], name, groupedDigits(rise),
                          std::string(nameOf(info ? *info->trouble : Trouble::Unknown)),
                          std::string(info ? info->meaning() : "")}});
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
    ReportTable table{"The link as found",
                      {{"End", 9}, {"Port", 27}, {"GUID", 22}, {"Hardware and place", 42}}};
    if (!report.link)
        return table;
    const auto addRow = [&](const char* name, End which, const std::optional<Endpoint>& end) {
        const auto known = [](const std::string& text) { return text.empty() ? "unknown" : text; };
        table.rows.push_back({{name, known(end ? endpointText(*end) : ""), known(end ? end->guid : ""),
                               known(end ? hardwareText(end->identity) : "")}});
        if (const std::string place = placeSentence(report.places, which); !place.empty())
            table.rows.back().cells.back() += "\n" + place;
    };
    addRow(report.link->nearEnd.isSwitch ? "Near" : "Node", End::Near, report.link->nearEnd);
    addRow("Far", End::Far, report.link->link.farEnd);
    table.footnote = linkSentence(*report.link);
    return table;
}

ReportTable trialsTable(const Report& report)
{
    ReportTable table{"Trials",
                      {{"Trial", 14},
                       {"Change", 18},
                       {"Duration", 11, true},
                       {"Load", 12, true},
                       {"Errors at " + report.endNames[End::Near], 12, true},
                       {"Errors at " + report.endNames[End::Far], 12, true},
                       {"Limit", 8, true},
                       {"Margin", 13, true},
                       {"Outcome", 13}}};
    for (const ReportTrial& trial : report.trials)
        table.rows.push_back(trialRow(report, trial));
    table.footnote = "Observed: seen on the link. Stated: the technician's word. Errors during handling are "
                     "not counted. " +
                     report.limitSource;
    return table;
}

std::vector<ReportTable> supportingTables(const Report& report)
{
    std::vector<ReportTable> tables{latencyTable(report), causesTable(report)};
    tables.insert(tables.end(), report.hardware.begin(), report.hardware.end());
    tables.insert(tables.end(), {dataTable(report), countersTable(report), abilitiesTable(report),
                                 findingsTable(report), timelineTable(report), closeOutTable(report),
                                 versionsTable(report), otherPaperworkTable(report)});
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

std::string photoLine(const Timed<event::Photo>& photo)
{
    return joined(
        {fmt::format("Photo {}, added {} UTC", photo.value.number, utcText(photo.at)), photo.value.caption},
        ": ");
}

std::string fieldText(const ReportField& field)
{
    // Many parts have neither, so a line to write on would only raise a question.
    if (field.value.empty() && !field.required && (field.key == "revision" || field.key == "firmware"))
        return "not reported";
    return field.remark.empty() ? field.value : fmt::format("{} ({})", field.value, field.remark);
}

} // namespace lt
