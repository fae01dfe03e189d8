#include "base/text.h"
#include "reading/explanation.h"
#include "reading/findings.h"
#include "reading/ports.h"

#include "base/i18n.h"

#include <fmt/format.h>

#include <algorithm>

namespace lt::reading {
namespace {

// The JSON form has everything; a person gets what fits on a few screens.
constexpr std::size_t mostPortsWithFindings = 200;
constexpr std::size_t mostOtherPorts = 24;
constexpr std::size_t mostRows = 60;

/// Wrapped to a terminal's width, with further lines indented beneath the first.
void addParagraph(std::string& text, std::size_t indent, std::string_view words)
{
    constexpr std::size_t width = 96;
    for (std::size_t lead = indent; !words.empty(); lead = indent + 2) {
        auto length = words.size() <= width - lead ? words.size() : words.rfind(' ', width - lead);
        length = std::min(length == std::string_view::npos ? words.find(' ') : length, words.size());
        text.append(lead, ' ').append(words.substr(0, length)).append("\n");
        words.remove_prefix(std::min(length + 1, words.size()));
    }
}

void addFact(std::string& text, std::string_view label, const std::vector<std::string>& parts)
{
    std::string line;
    for (const auto& part : parts)
        if (!part.empty())
            line.append(line.empty() ? "" : ", ").append(part);
    if (!line.empty())
        addParagraph(text, 2, fmt::format("{}: {}", label, line));
}

std::string labelled(std::string_view label, const std::string& value)
{
    return value.empty() ? "" : fmt::format("{} {}", label, value);
}

void addIdentity(std::string& text, std::string_view label, const Identity& identity)
{
    addFact(text, label,
            {identity.vendor, identity.partNumber, labelled("serial", identity.serial),
             labelled("revision", identity.revision), labelled("firmware", identity.firmware)});
}

void addLight(std::string& text, std::string_view label, const formats::Gauge& light)
{
    std::vector<std::string> lanes;
    for (const auto dbm : light.lanes)
        lanes.push_back(!dbm ? "unknown" : *dbm <= formats::darkDbm ? "dark" : fmt::format("{:.2f}", *dbm));
    addFact(text, label, lanes);
}

/// Says what was looked at, so that a port with no error counters doesn't pass for a clean one.
std::string countersText(const Port& port)
{
    const auto evidence = formats::evidenceIn(port.latest);
    const auto known =
        static_cast<std::uint64_t>(std::count_if(evidence.begin(), evidence.end(), [](const auto& entry) {
            return isPhysical(entry.first) && entry.second.value;
        }));
    if (known == 0)
        return port.latest.counters.empty() ? "" : i18n("none for physical errors");
    const auto counted = i18n("%1 for physical errors", known);
    if (port.copies)
        return counted +
               i18n(", repeated unchanged as in a quoted reply, so taken as totals since an unknown time");
    return port.readings > 1 ? i18n("%1, compared over %2 readings", counted, port.readings)
                             : counted + i18n(", read once, so totals since an unknown time");
}

void addFacts(std::string& text, const Port& port)
{
    const auto& report = port.latest;
    const auto& signal = report.signal;
    const auto state = stateText(report);
    const auto rate = [](const char* label, std::optional<double> value) {
        return value ? fmt::format("{} {:.2g}", label, *value) : "";
    };
    text.append("\n").append(port.name).append("\n");
    addFact(text, i18n("Link"),
            {report.fabric ? std::string(fabricText(*report.fabric)) : "",
             state == "unknown" ? "" : std::string(state), speedText(report),
             labelled("FEC", report.config.fec),
             signal.linkQuality ? i18n("quality %1 of 5", *signal.linkQuality) : "",
             report.link.farEnd ? "to " + placeText(*report.link.farEnd) : ""});
    addFact(text, i18n("Address"),
            {labelled("GUID", report.endpoint.guid.empty() ? report.portGuid : report.endpoint.guid),
             report.endpoint.lid ? fmt::format("LID {}", *report.endpoint.lid) : ""});
    addIdentity(text, report.endpoint.isSwitch ? i18n("Switch") : i18n("Adapter"), report.endpoint.identity);
    addIdentity(text, i18n("Cable or module"), report.module.identity);
    addLight(text, i18n("Light received, dBm"), report.module.receivedDbm);
    addLight(text, i18n("Light sent, dBm"), report.module.sentDbm);
    addFact(text, i18n("Bit error rate"),
            {rate("raw", signal.rawBer), rate("effective", signal.effectiveBer),
             rate("symbol", signal.symbolBer)});
    addFact(text, i18n("Counters"), {countersText(port)});
}

void addFindings(std::string& text, const std::vector<const Finding*>& findings)
{
    constexpr auto labels = names("PHYSICAL", "Congestion", "Configuration", "Another link", "Host", "Note");
    std::vector<std::string_view> steps;
    for (const auto* finding : findings) {
        addParagraph(
            text, 2,
            fmt::format("{}: {}", labels.at(static_cast<std::size_t>(finding->trouble)), finding->text));
        // A physical fault comes first, and may well be the cause of the rest.
        const bool matters =
            finding->trouble == Trouble::Physical || findings.front()->trouble != Trouble::Physical;
        const auto listed = [&steps](std::string_view step) {
            return std::count(steps.begin(), steps.end(), step) > 0;
        };
        if (matters && !listed(finding->advice) &&
            !(finding->advice == advice::reseat && listed(advice::isolate)))
            steps.push_back(finding->advice);
    }
    for (const auto step : steps)
        addParagraph(text, 2, fmt::format("Next: {}", step));
}

void addLatency(std::string& text, const std::vector<formats::LatencyRow>& rows)
{
    const auto cell = [](std::optional<double> time) { return time ? fmt::format("{:.2f}", *time) : "-"; };
    for (std::size_t index = 0; index < std::min(rows.size(), mostRows); ++index) {
        const auto& row = rows[index];
        if (index == 0 || row.tool != rows[index - 1].tool || row.roundTrip != rows[index - 1].roundTrip)
            text += i18n("\nLatency from %1, in µs%2\n  %3 %4 %5 %6\n", nameOf(row.tool),
                         !row.roundTrip   ? ""
                         : *row.roundTrip ? i18n(" for a round trip")
                                          : i18n(" for half a round trip"),
                         fmt::format("{:>9}", "bytes"), fmt::format("{:>10}", "mean"),
                         fmt::format("{:>10}", "median"), fmt::format("{:>10}", "worst"));
        text +=
            fmt::format("  {:>9} {:>10} {:>10} {:>10}", row.bytes ? std::to_string(*row.bytes) : "-",
                        cell(row.meanUs), cell(row.medianUs), cell(row.worstUs ? row.worstUs : row.maxUs));
        if (!row.percentilesUs.empty())
            text += fmt::format("  p{} {:.2f}", row.percentilesUs.rbegin()->first,
                                row.percentilesUs.rbegin()->second);
        for (const auto& [threshold, count] : row.overUs)
            text += fmt::format("  {} over {}", count, threshold);
        text += '\n';
    }
    if (rows.size() > mostRows)
        text += fmt::format("  and {}\n", countText(rows.size() - mostRows, i18n("more row")));
}

std::string summaryOf(const Explanation& explanation)
{
    std::vector<std::string> tools;
    for (const auto tool : explanation.tools)
        tools.emplace_back(nameOf(tool));
    std::vector<std::string> suspects;
    std::optional<std::size_t> last;
    std::uint64_t count = 0;
    for (const auto& finding : explanation.findings)
        if (finding.trouble == Trouble::Physical && std::exchange(last, finding.port) != finding.port &&
            ++count <= 3)
            suspects.push_back(explanation.ports[*finding.port].name);
    if (count > suspects.size())
        suspects.push_back(countText(count - suspects.size(), i18n("more port")));
    const auto ports = explanation.ports.empty() ? "" : ", on " + countText(explanation.ports.size(), "port");
    return i18n("This is output of %1%2. %3", listText(tools), ports,
                suspects.empty() ? i18n("Nothing in it points to a faulty part.")
                                 : i18n("It shows physical trouble on ") + listText(suspects) + ".");
}

} // namespace

std::string explanationText(const Explanation& explanation)
{
    std::string text;
    addParagraph(text, 0, summaryOf(explanation));

    std::vector<std::vector<const Finding*>> byPort(explanation.ports.size());
    std::vector<const Finding*> others;
    std::vector<std::size_t> order;
    for (const auto& finding : explanation.findings) {
        auto& list = finding.port ? byPort[*finding.port] : others;
        if (finding.port && list.empty() && order.size() < mostPortsWithFindings)
            order.push_back(*finding.port);
        list.push_back(&finding);
    }
    for (std::size_t index = 0, added = 0; index < byPort.size() && added < mostOtherPorts; ++index)
        if (byPort[index].empty()) {
            order.push_back(index);
            ++added;
        }
    for (const auto index : order) {
        addFacts(text, explanation.ports[index]);
        addFindings(text, byPort[index]);
    }
    if (order.size() < byPort.size())
        text += i18n("\n%1 not shown; the JSON form lists all.\n",
                     countText(byPort.size() - order.size(), i18n("more port")));

    addLatency(text, explanation.latency);
    addFindings(text, others);
    text += explanation.warnings.empty() ? "" : "\n";
    for (const auto& warning : explanation.warnings)
        addParagraph(text, 0, "Warning: " + warning);
    return printable(text);
}

} // namespace lt::reading
