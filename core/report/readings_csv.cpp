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

CounterColumns countersThatRose(const CaseRecord& record)
{
    CounterColumns columns;
    for (const Interval& interval : record.intervals)
        for (const End end : valuesOf<End>())
            for (const auto& [name, rise] : interval.ends[end].rises)
                columns.emplace(end, name);
    return columns;
}

CsvRow csvHeadings(const CaseRecord& record, const CounterColumns& counters)
{
    CsvRow row{"source",    "time_utc",    "elapsed_s",  "trial",       "trial_name", "link_state",
               "rate_gbps", "near_errors", "far_errors", "round_trips", "median_us",  "max_us"};
    for (const Nanoseconds threshold : record.opening.settings.latencyThresholds)
        row.push_back("over_" + microsecondsCell(threshold) + "_us");
    row.insert(row.end(), {"under_load", "corrupt_messages", "stated_over_s", "interval_s"});
    for (const auto& [end, name] : counters)
        row.push_back(textCell(fmt::format("{}_{}", nameOf(end), name)));
    return row;
}

CsvRow intervalCells(const CaseRecord& record, const Interval& interval)
{
    const auto trial = std::ranges::find_if(record.trials, [&](const Trial& each) {
        return interval.from >= each.start.from && interval.from < each.until;
    });
    const bool inTrial = trial != record.trials.end();
    CsvRow row{record.simulated()  ? "SIMULATED"
               : interval.stated() ? "stated"
                                   : "measured",
               utcText(interval.from, "%Y-%m-%dT%H:%M:%SZ"),
               fmt::format("{}", std::chrono::duration<double>(interval.from - record.openedAt).count()),
               inTrial ? std::to_string(trial->number) : "",
               inTrial ? textCell(trial->start.name) : "",
               std::string(nameOf(interval.state)),
               interval.rate ? fmt::format("{:g}", interval.rate->gigabitsPerSecond()) : ""};
    for (const EndChange& end : interval.ends.values) {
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
std::string counterCell(const EndChange& end, const std::string& name)
{
    const auto rise = end.rises.of(name);
    return rise > 0 || (isPhysical(name) && end.knows(name)) ? std::to_string(rise) : "";
}

} // namespace

std::string readingsCsv(const CaseRecord& record)
{
    const CounterColumns counters = countersThatRose(record);
    std::string csv;
    appendRow(csv, csvHeadings(record, counters));
    for (const Interval& interval : record.intervals) {
        CsvRow row = intervalCells(record, interval);
        addLatencyCells(row, interval.isSecond() ? latencyWithin(record, interval.from) : LatencySummary(),
                        record.opening.settings.latencyThresholds);
        const std::string seconds = std::to_string(interval.seconds());
        row.insert(row.end(), {interval.stated() ? seconds : "", seconds});
        for (const auto& [end, name] : counters)
            row.push_back(counterCell(interval.ends[end], name));
        appendRow(csv, row);
    }
    return csv;
}

} // namespace lt
