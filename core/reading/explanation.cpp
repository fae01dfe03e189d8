#include "reading/explanation.h"

#include "base/i18n.h"
#include "base/text.h"
#include "reading/findings.h"
#include "reading/ports.h"

#include <fmt/format.h>

#include <algorithm>
#include <unordered_map>

namespace lt::reading {
namespace {

Problem nothingRecognised(const std::vector<Source>& sources, const std::vector<std::string>& warnings)
{
    std::vector<std::string> tools;
    for (const auto name : namesOf(formats::Tool{}))
        tools.emplace_back(name);
    std::string cause = sources.size() != 1        ? i18n("Found no readings in any of the files.")
                        : sources[0].bytes.empty() ? i18n("There is nothing in %1.", sources[0].name)
                                                   : i18n("Found no readings in %1.", sources[0].name);
    for (std::size_t index = 0; index < std::min<std::size_t>(warnings.size(), 3); ++index)
        cause.append(" ").append(warnings[index]);
    return {cause, i18n("Give the output, as plain text, of %1.", choiceText(tools)), true};
}

void addPortFindings(Explanation& explanation, const Limits& limits)
{
    std::unordered_map<std::string_view, int> fastestLane;
    for (const auto& port : explanation.ports)
        if (const auto& report = port.latest; report.endpoint.isSwitch && report.link.rate) {
            int& fastest = fastestLane[report.endpoint.guid];
            fastest = std::max(fastest, report.link.rate->laneMbps);
        }
    for (std::size_t index = 0; index < explanation.ports.size(); ++index) {
        const auto& port = explanation.ports[index];
        const auto& endpoint = port.latest.endpoint;
        std::vector<Finding> findings;
        addCounterFindings(findings, port, limits);
        addLinkFindings(findings, port, endpoint.isSwitch ? fastestLane[endpoint.guid] : 0);
        addSignalFindings(findings, port, limits);
        for (auto& finding : findings) {
            finding.port = index;
            explanation.findings.push_back(std::move(finding));
        }
    }
}

/// The slowest time that a row shows, where that is far from its usual one.
std::optional<double> outlierIn(const formats::LatencyRow& row)
{
    constexpr double slowUs = 100;
    constexpr double timesTheUsual = 10;
    double worst = std::max(row.worstUs.value_or(0), row.maxUs.value_or(0));
    for (const auto& [percentile, time] : row.percentilesUs)
        worst = std::max(worst, time);
    for (const auto& [threshold, count] : row.overUs)
        worst = std::max(worst, count > 0 ? threshold : 0);
    const double usual = row.medianUs.value_or(row.meanUs.value_or(0));
    const bool counted = row.samples == 0 && !row.overUs.empty();
    return worst >= slowUs && worst > (counted ? 2 : timesTheUsual) * usual ? std::optional(worst)
                                                                            : std::nullopt;
}

void addLatencyFinding(Explanation& explanation)
{
    std::uint64_t rows = 0;
    double worst = 0;
    std::map<double, std::uint64_t> over;
    for (const auto& row : explanation.latency)
        if (const auto outlier = outlierIn(row)) {
            ++rows;
            worst = std::max(worst, *outlier);
            for (const auto& [threshold, count] : row.overUs)
                if (over.size() < 4 || over.contains(threshold))
                    over[threshold] += count;
        }
    if (rows == 0)
        return;
    auto text =
        i18np("At %1 message size, a few messages were far slower than the rest, taking %2 µs or more.",
              "At %1 message sizes, a few messages were far slower than the rest, taking %2 µs or more.",
              rows, fmt::to_string(worst));
    for (const auto& [threshold, count] : over)
        text += " " + i18np("%1 took over %2 µs.", "%1 took over %2 µs.", count, fmt::to_string(threshold));
    explanation.findings.push_back(
        {"latency-outliers", Trouble::Unknown,
         text + " " + i18n("Latency alone doesn't tell the network from the hosts."),
         i18n(
             "Compare both ends' error counters before and after a run. If they stay "
             "still, look at interrupts and scheduling on the hosts; don't replace a part for this alone.")});
}

template <class T>
void moveAll(std::vector<T>& from, std::vector<T>& to)
{
    to.insert(to.end(), std::make_move_iterator(from.begin()), std::make_move_iterator(from.end()));
}

} // namespace

Problem tooLarge(std::string_view sourceName)
{
    return {i18n("There is more than %1 MiB in %2.", mostBytes >> 20, sourceName),
            i18n("Cut it down to the ports in question, as with grep, or read it in parts."), true};
}

Result<Explanation> explain(const std::vector<Source>& sources, const Limits& limits)
{
    std::size_t bytes = 0;
    for (const auto& source : sources)
        if ((bytes += source.bytes.size()) > mostBytes)
            return failure(tooLarge(bytes == source.bytes.size() ? source.name : i18n("the files together")));

    Explanation explanation;
    std::vector<formats::Output> outputs;
    std::vector<std::string> unrecognised;
    for (const auto& source : sources) {
        auto& output = outputs.emplace_back(formats::parse(source.bytes));
        for (const auto tool : output.tools)
            if (std::ranges::find(explanation.tools, tool) == explanation.tools.end())
                explanation.tools.push_back(tool);
        for (const auto& warning : output.warnings)
            explanation.warnings.push_back(sources.size() > 1 ? source.name + ": " + warning : warning);
        if (output.tools.empty())
            unrecognised.push_back(i18n("Found no readings in %1.", source.name));
        moveAll(output.latency, explanation.latency);
    }
    explanation.ports = portsIn(outputs, explanation.warnings);
    for (auto& output : outputs)
        moveAll(output.events, explanation.events);
    outputs.clear();
    // ibqueryerrors prints only its summary for a fabric without errors.
    const bool cleanSweep = std::ranges::count(explanation.tools, formats::Tool::Ibqueryerrors) > 0 &&
                            explanation.warnings.empty();
    if (explanation.ports.empty() && explanation.latency.empty() && !cleanSweep)
        return failure(nothingRecognised(sources, explanation.warnings));
    moveAll(unrecognised, explanation.warnings);

    addPortFindings(explanation, limits);
    addLatencyFinding(explanation);
    std::stable_partition(explanation.findings.begin(), explanation.findings.end(),
                          [](const Finding& finding) { return finding.trouble == Trouble::Physical; });
    return explanation;
}

} // namespace lt::reading
