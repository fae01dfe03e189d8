#include "report/readings_csv.h"

#include "base/csv.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

namespace lt {
namespace {

using CounterColumns = std::set<std::pair<End, std::string>>;

std::string microsecondsCell(Nanoseconds time)
{
    return fmt::format("{}", static_cast<double>(time.count()) / 1e3);
}

std::vector<StatedSpan> statedSpansOf(const Trial& trial)
{
    std::vector<StatedSpan> spans = trial.spans;
    for (const StatedRise& typed : trial.stated) {
        spans.push_back({End::Far, typed.from, typed.until, {.read = typed.rise.has_value()}});
        if (typed.rise > 0U)
            spans.back().counted.rises[std::string(counter::statedErrors)] = *typed.rise;
    }
    return spans;
}

CounterColumns countersThatRose(const CaseRecord& record)
{
    CounterColumns columns;
    for (const auto& second : record.seconds)
        for (const End end : valuesOf<End>())
            for (const auto& [name, rise] : second.value.ends[end].rises)
                columns.emplace(end, name);
    for (const Trial& trial : record.trials)
        for (const StatedSpan& span : statedSpansOf(trial))
            for (const auto& [name, rise] : span.counted.rises)
                columns.emplace(span.end, name);
    return columns;
}

CsvRow csvHeadings(const CaseRecord& record, const CounterColumns& counters)
{
    CsvRow row{"source",    "time_utc",    "elapsed_s",  "trial",       "trial_name", "link_state",
               "rate_gbps", "near_errors", "far_errors", "round_trips", "median_us",  "max_us"};
    for (const Nanoseconds threshold : record.opening.settings.latencyThresholds)
        row.push_back("over_" + microsecondsCell(threshold) + "_us");
    row.insert(row.end(), {"under_load", "corrupt_messages", "stated_over_s"});
    for (const auto& [end, name] : counters)
        row.push_back(textCell(fmt::format("{}_{}", nameOf(end), name)));
    return row;
}

CsvRow secondCells(const CaseRecord& record, const Timed<Second>& second, bool stated)
{
    const auto trial = std::ranges::find_if(record.trials, [&](const Trial& each) {
        return second.at >= each.start.from && second.at < each.until;
    });
    const bool inTrial = trial != record.trials.end();
    CsvRow row{record.simulated() ? "SIMULATED"
               : stated           ? "stated"
                                  : "measured",
               utcText(second.at, "%Y-%m-%dT%H:%M:%SZ"),
               fmt::format("{}", std::chrono::duration<double>(second.at - record.openedAt).count()),
               inTrial ? std::to_string(trial->number) : "",
               inTrial ? textCell(trial->start.name) : "",
               std::string(nameOf(second.value.state)),
               second.value.rate ? fmt::format("{:g}", second.value.rate->gigabitsPerSecond()) : ""};
    for (const EndSecond& end : second.value.ends.values) {
        const auto errors = end.errors();
        row.push_back(errors ? std::to_string(*errors) : "");
    }
    return row;
}

/// The summaries that ended within the second that starts at `from`, as one.
LatencySummary latencyWithin(const CaseRecord& record, Instant from)
{
    std::vector<LatencySummary> within;
    auto next = std::ranges::upper_bound(record.latency, from, {}, &Timed<LatencySummary>::at);
    for (; next != record.latency.end() && next->at <= from + Seconds(1); ++next)
        within.push_back(next->value);
    return combined(within);
}

void addLatencyCells(CsvRow& row, const LatencySummary& latency, const std::vector<Nanoseconds>& thresholds)
{
    const bool timed = latency.count > 0;
    row.push_back(timed ? std::to_string(latency.count) : "");
    row.push_back(timed ? microsecondsCell(latency.median) : "");
    row.push_back(timed ? microsecondsCell(latency.max) : "");
    for (const Nanoseconds threshold : thresholds) {
        const auto over = std::ranges::find(latency.over, threshold, &OverThreshold::threshold);
        row.push_back(over == latency.over.end() ? "" : std::to_string(over->count));
    }
    row.push_back(timed ? std::to_string(latency.underLoad ? 1 : 0) : "");
    row.push_back(timed ? std::to_string(latency.corruptMessages) : "");
}

// A case records which physical counters couldn't tell, but not which others, so only those have zeros.
std::string counterCell(const EndSecond& end, const std::string& name)
{
    const auto rise = end.rise(name);
    return rise > 0 || (isPhysical(name) && end.knows(name)) ? std::to_string(rise) : "";
}

} // namespace

std::string readingsCsv(const CaseRecord& record)
{
    const CounterColumns counters = countersThatRose(record);
    std::string csv;
    appendRow(csv, csvHeadings(record, counters));
    const auto addRow = [&](const Timed<Second>& second, std::optional<Seconds> statedOver) {
        CsvRow row = secondCells(record, second, statedOver.has_value());
        addLatencyCells(row, statedOver ? LatencySummary() : latencyWithin(record, second.at),
                        record.opening.settings.latencyThresholds);
        row.push_back(statedOver ? std::to_string(statedOver->count()) : "");
        for (const auto& [end, name] : counters)
            row.push_back(counterCell(second.value.ends[end], name));
        appendRow(csv, row);
    };
    for (const auto& second : record.seconds)
        addRow(second, std::nullopt);
    for (const Trial& trial : record.trials) {
        for (const StatedSpan& span : statedSpansOf(trial)) {
            Second whole{span.link.state, span.link.rate};
            whole.ends[span.end] = span.counted;
            addRow({std::max(span.from, trial.start.from), whole},
                   std::chrono::floor<Seconds>(span.until - span.from));
        }
    }
    return csv;
}

} // namespace lt
