#include "base/i18n.h"
#include "base/text.h"
#include "formats/margin.h"
#include "reading/explanation.h"
#include "reading/findings.h"
#include "reading/ports.h"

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
    for (std::size_t lead = indent; !words.empty(); lead = std::max<std::size_t>(indent + 2, 4)) {
        auto length = words.size() <= width - lead ? words.size() : words.rfind(' ', width - lead);
        length = std::min(length == std::string_view::npos ? words.find(' ') : length, words.size());
        text.append(lead, ' ').append(words.substr(0, length)).append("\n");
        words.remove_prefix(std::min(length + 1, words.size()));
    }
}

void addFact(std::string& text, std::string_view label, std::vector<std::string> parts)
{
    std::erase(parts, "");
    if (!parts.empty())
        addParagraph(text, 2, fmt::format("{}: {}", label, fmt::join(parts, ", ")));
}

std::string labelled(std::string_view label, const std::string& value)
{
    return value.empty() ? "" : fmt::format("{} {}", label, value);
}

void addIdentity(std::string& text, std::string_view label, const Identity& identity)
{
    addFact(text, label,
            {identity.vendor, identity.partNumber, labelled(i18n("serial"), identity.serial),
             labelled(i18n("revision"), identity.revision), labelled(i18n("firmware"), identity.firmware)});
}

void addLight(std::string& text, std::string_view label, const formats::Gauge& light)
{
    std::vector<std::string> lanes;
    for (const auto dbm : light.lanes)
        lanes.push_back(!dbm                   ? i18n("unknown")
                        : formats::isDark(dbm) ? i18n("dark")
                                               : fmt::format("{:.2f}", *dbm));
    addFact(text, label, std::move(lanes));
}

/// Says what was looked at, so that a port with no error counters doesn't pass for a clean one.
std::string countersText(const Port& port)
{
    const auto evidence = formats::evidenceIn(port.latest);
    const auto known = static_cast<std::uint64_t>(std::ranges::count_if(
        evidence, [](const auto& entry) { return isPhysical(entry.first) && entry.second.value; }));
    if (known == 0)
        return port.latest.counters.empty() ? "" : i18n("none for physical errors");
    if (port.copies)
        return i18n("%1 for physical errors, repeated unchanged as in a quoted reply, so taken as totals "
                    "since an unknown time",
                    known);
    return port.readings > 1
               ? i18np("%2 for physical errors, compared over %1 reading",
                       "%2 for physical errors, compared over %1 readings", port.readings, known)
               : i18n("%1 for physical errors, read once, so totals since an unknown time", known);
}

void addSwitchport(std::string& text, const formats::Switchport& port)
{
    addFact(text, i18n("Switch port"),
            {port.modulePresent == false ? i18n("empty cage") : "",
             port.mode ? std::string(nameOf(*port.mode)) : "",
             port.vlan ? fmt::format("VLAN {}", *port.vlan) : "",
             labelled(i18n("tagged VLANs"), port.trunkVlans), port.address,
             labelled(i18n("bundle"), port.bundle), labelled(i18n("last flap"), port.lastFlap)});
}

void addFacts(std::string& text, const Port& port)
{
    const auto& report = port.latest;
    const auto& signal = report.margin;
    const auto state = stateText(report);
    const auto rate = [](const std::string& label, std::optional<double> value) {
        return value ? fmt::format("{} {:.2g}", label, *value) : "";
    };
    text.append("\n").append(port.name).append("\n");
    addFact(
        text, i18n("Link"),
        {report.fabric ? std::string(fabricText(*report.fabric)) : "",
         state == "unknown" ? "" : std::string(state), speedText(report), labelled("FEC", report.config.fec),
         signal.linkQuality ? i18n("quality %1 of 5", *signal.linkQuality) : "",
         report.link.farEnd ? i18nc("a link, to its far end", "to %1", placeText(*report.link.farEnd)) : ""});
    addSwitchport(text, report.switchport);
    addFact(text, i18n("Address"),
            {labelled("GUID", report.endpoint.guid.empty() ? report.portGuid : report.endpoint.guid),
             report.endpoint.lid ? fmt::format("LID {}", *report.endpoint.lid) : ""});
    addIdentity(text, report.endpoint.isSwitch ? i18n("Switch") : i18n("Adapter"), report.endpoint.identity);
    addIdentity(text, i18n("Cable or module"), report.module.identity);
    addLight(text, i18n("Light received, dBm"), report.module.receivedDbm);
    addLight(text, i18n("Light sent, dBm"), report.module.sentDbm);
    addFact(text, i18n("Bit error rate"),
            {rate(i18nc("a bit error rate", "raw"), signal.rawBer),
             rate(i18nc("a bit error rate", "effective"), signal.effectiveBer),
             rate(i18nc("a bit error rate", "symbol"), signal.symbolBer)});
    if (report.pcie && report.pcie->rate.lanes > 0 && report.pcie->rate.megatransfers > 0)
        addFact(text, "PCIe", {pcieRateText(report.pcie->rate)});
    if (const auto atStart =
            port.log ? std::ranges::count(port.log->drops, Drop::Cause::Start, &Drop::cause) : 0)
        addFact(text, i18n("Log"),
                {i18np("%1 link-down as the link was brought up, which is normal",
                       "%1 link-downs as the link was brought up, which is normal", atStart)});
    addFact(text, i18n("Counters"), {countersText(port)});
}

void addFindings(std::string& text, const std::vector<const Finding*>& findings,
                 const std::set<const Finding*>& toActOn)
{
    const std::array labels{i18n("PHYSICAL"),     i18n("Congestion"), i18n("Configuration"),
                            i18n("Another link"), i18n("Host"),       i18n("Note")};
    std::vector<std::string_view> steps;
    for (const auto* finding : findings) {
        addParagraph(
            text, 2,
            fmt::format("{}: {}", labels.at(static_cast<std::size_t>(finding->trouble)), finding->text));
        // A physical fault comes first, and may well be the cause of the rest.
        const bool matters =
            finding->trouble == Trouble::Physical || findings.front()->trouble != Trouble::Physical;
        const auto listed = [&steps](std::string_view step) { return std::ranges::count(steps, step) > 0; };
        if (matters && !listed(finding->advice) &&
            !(finding->advice == advice::reseat() && listed(advice::isolate())))
            steps.push_back(finding->advice);
    }
    for (const auto step : steps)
        addParagraph(text, 2, i18n("Next: %1", step));
    // Each on one line, to be copied.
    for (const auto* finding : findings) {
        if (!toActOn.contains(finding))
            continue;
        text += fmt::format("  {}\n      {}\n", i18n("Ask for the output of:"), finding->command);
        if (finding->start)
            text +=
                fmt::format("  {}\n      {}\n", i18n("Or start a case:"), diagnoseCommand(*finding->start));
    }
}

std::string latencyHeading(const formats::LatencyRow& row)
{
    const auto tool = nameOf(row.tool);
    const auto title = !row.roundTrip   ? i18n("Latency from %1, in µs", tool)
                       : *row.roundTrip ? i18n("Latency from %1, in µs for a round trip", tool)
                                        : i18n("Latency from %1, in µs for half a round trip", tool);
    return fmt::format("\n{}\n  {:>9} {:>10} {:>10} {:>10}\n", title, i18n("bytes"), i18n("mean"),
                       i18n("median"), i18n("worst"));
}

void addLatency(std::string& text, const std::vector<formats::LatencyRow>& rows)
{
    const auto cell = [](std::optional<double> time) { return time ? fmt::format("{:.2f}", *time) : "-"; };
    for (std::size_t index = 0; index < std::min(rows.size(), mostRows); ++index) {
        const auto& row = rows[index];
        if (index == 0 || row.tool != rows[index - 1].tool || row.roundTrip != rows[index - 1].roundTrip)
            text += latencyHeading(row);
        text +=
            fmt::format("  {:>9} {:>10} {:>10} {:>10}", row.bytes ? std::to_string(*row.bytes) : "-",
                        cell(row.meanUs), cell(row.medianUs), cell(row.worstUs ? row.worstUs : row.maxUs));
        if (!row.percentilesUs.empty())
            text += fmt::format("  p{} {:.2f}", row.percentilesUs.rbegin()->first,
                                row.percentilesUs.rbegin()->second);
        for (const auto& [threshold, count] : row.overUs)
            text +=
                "  " + i18nc("so many messages, over a time", "%1 over %2", count, fmt::to_string(threshold));
        text += '\n';
    }
    if (rows.size() > mostRows)
        text += "  " + i18np("and %1 more row", "and %1 more rows", rows.size() - mostRows) + "\n";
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
        suspects.push_back(i18np("%1 more port", "%1 more ports", count - suspects.size()));
    const auto what = explanation.ports.empty()
                          ? i18n("This is output of %1.", listText(tools))
                          : i18np("This is output of %2, on %1 port.", "This is output of %2, on %1 ports.",
                                  explanation.ports.size(), listText(tools));
    const bool open = std::ranges::any_of(explanation.findings, [](const Finding& finding) {
        return finding.trouble == Trouble::Unknown || finding.trouble == Trouble::Host ||
               finding.trouble == Trouble::Upstream;
    });
    const bool whole = explanation.skipped.empty() && explanation.warnings.empty();
    std::string summary = what;
    if (!suspects.empty())
        summary += " " + i18n("It shows physical trouble on %1.", listText(suspects));
    else if (open)
        summary += " " + i18n("It proves no faulty cable or port, but has findings to follow up.");
    else if (whole)
        summary += " " + i18n("Nothing in it points to a faulty part.");
    else if (explanation.skipped.empty())
        summary += " " + i18n("It shows no trouble, but read the warnings before you trust that.");
    if (!explanation.skipped.empty())
        summary += " " + i18n("Not all of it could be read, so it clears no part.");
    return summary;
}

} // namespace

std::string explanationText(const Explanation& explanation, bool withCommands)
{
    const auto steps = withCommands ? nextSteps(explanation) : std::vector<const Finding*>();
    const std::set toActOn(steps.begin(), steps.end());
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
        addFindings(text, byPort[index], toActOn);
    }
    if (order.size() < byPort.size())
        text += "\n" +
                i18np("%1 more port not shown; the JSON form lists all.",
                      "%1 more ports not shown; the JSON form lists all.", byPort.size() - order.size()) +
                "\n";

    addLatency(text, explanation.latency);
    for (std::size_t index = 0; index < std::min(explanation.bandwidth.size(), mostRows); ++index)
        text += "\n" +
                i18n("Bandwidth from %1: %2 Gb/s at best", nameOf(explanation.bandwidth[index].tool),
                     fmt::format("{:.2f}", explanation.bandwidth[index].gigabits)) +
                "\n";
    text += others.empty() || !explanation.latency.empty() ? "" : "\n";
    addFindings(text, others, toActOn);
    text += explanation.skipped.empty() ? "" : "\n" + i18n("Skipped") + "\n";
    for (std::size_t index = 0; index < std::min(explanation.skipped.size(), mostRows); ++index)
        addParagraph(text, 2,
                     fmt::format("{}: {}", capitalised(placeOf(explanation.skipped[index])),
                                 explanation.skipped[index].start));
    text += explanation.warnings.empty() ? "" : "\n";
    for (const auto& warning : explanation.warnings)
        addParagraph(text, 0, i18n("Warning: %1", warning));
    return printable(text);
}

} // namespace lt::reading
