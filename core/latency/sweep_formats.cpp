#include "latency/sweep_formats.h"

#include "base/i18n.h"
#include "base/json.h"
#include "link/json_fields.h"

#include <fmt/format.h>

#include <algorithm>

namespace lt {
namespace {

double inMicroseconds(Nanoseconds time)
{
    return static_cast<double>(time.count()) / 1e3;
}

/// A whole threshold prints as it was given.
json::Value thresholdJson(Nanoseconds time)
{
    return time.count() % 1000 == 0 ? json::Value(time.count() / 1000) : json::Value(inMicroseconds(time));
}

json::Value rowJson(const SweepRow& row)
{
    const auto& latency = row.latency;
    auto over = json::Value::array();
    for (const auto& each : latency.over)
        over.push_back({{"us", thresholdJson(each.threshold)}, {"count", each.count}});
    auto histogram = json::Value::array();
    for (const auto& bin : row.histogram)
        histogram.push_back(
            {{"from_us", inMicroseconds(bin.from)}, {"to_us", inMicroseconds(bin.to)}, {"count", bin.count}});
    return {{"bytes", row.bytes},
            {"count", latency.count},
            {"min_us", inMicroseconds(latency.min)},
            {"median_us", inMicroseconds(latency.median)},
            {"mean_us", inMicroseconds(latency.mean())},
            {"p99_us", inMicroseconds(row.p99)},
            {"p9999_us", inMicroseconds(row.p9999)},
            {"max_us", inMicroseconds(latency.max)},
            {"over", over},
            {"causes", json::encode(latency.attribution.outliers)},
            {"histogram", histogram}};
}

std::string tableText(const std::vector<SweepRow>& rows)
{
    std::vector<std::vector<std::string>> cells{
        {"Bytes", "Count", "Min", "Median", "Mean", "p99", "p99.99", "Max"}};
    for (const auto& over : rows.front().latency.over)
        cells.front().push_back("> " + latencyText(over.threshold));
    for (const auto& row : rows) {
        const auto& latency = row.latency;
        auto& line = cells.emplace_back(std::vector{groupedDigits(row.bytes), groupedDigits(latency.count)});
        for (const auto time : {latency.min, latency.median, latency.mean(), row.p99, row.p9999, latency.max})
            line.push_back(fmt::format("{:.2f}", inMicroseconds(time)));
        for (const auto& over : latency.over)
            line.push_back(groupedDigits(over.count));
        line.resize(cells.front().size());
    }
    std::vector<std::size_t> widths(cells.front().size());
    for (const auto& line : cells)
        for (std::size_t column = 0; column < line.size(); ++column)
            widths[column] = std::max(widths[column], line[column].size());
    std::string text;
    for (const auto& line : cells) {
        for (std::size_t column = 0; column < line.size(); ++column)
            text += fmt::format("{:>{}}", line[column], widths[column] + 2);
        text += '\n';
    }
    return text;
}

/// A line to each doubling of the time, and four marks to each tenfold count.
std::string histogramText(const std::vector<HistogramBin>& bins)
{
    std::map<int, std::uint64_t> byDoubling;
    for (const auto& bin : bins)
        byDoubling[std::ilogb(std::max<double>(1, static_cast<double>(bin.from.count())))] += bin.count;
    if (byDoubling.empty())
        return {};
    std::string text = "All sizes, with both axes logarithmic:\n";
    for (int doubling = byDoubling.begin()->first; doubling <= byDoubling.rbegin()->first; ++doubling) {
        const auto count = byDoubling[doubling];
        const auto marks = count == 0 ? 0 : 1 + static_cast<std::size_t>(4 * std::log10(count));
        text +=
            fmt::format("  from {:>8} {:>13}{}{}\n", latencyText(Nanoseconds(std::int64_t{1} << doubling)),
                        groupedDigits(count), marks > 0 ? " " : "", std::string(marks, '#'));
    }
    return text;
}

Explanation explanationOf(const SweepResult& result, const LatencySummary& all)
{
    return explain(all.attribution, result.host, result.peer, result.onTestedPort);
}

std::string outliersText(const SweepResult& result, const LatencySummary& all)
{
    constexpr std::size_t listed = 5;
    const auto words = explanationOf(result, all);
    std::string text = words.headline + '\n';
    for (const auto& line : words.evidence)
        text += "  " + line + '\n';
    if (!words.advice.empty())
        text += "What to try:\n";
    for (const auto& line : words.advice)
        text += "  " + line + '\n';
    if (!result.outliers.empty())
        text += "The slowest:\n";
    for (std::size_t rank = 0; rank < std::min(listed, result.outliers.size()); ++rank) {
        const auto& outlier = result.outliers[rank];
        text += fmt::format("  {:>8} at {:.3f} s, {}: {}\n", latencyText(outlier.roundTrip),
                            std::chrono::duration<double>(outlier.at).count(),
                            i18np("%1 byte", "%1 bytes", outlier.bytes),
                            causeText(outlier.cause, result.host, result.peer));
    }
    return text;
}

} // namespace

std::string sweepJson(const SweepResult& result)
{
    const auto all = result.overall();
    const auto words = explanationOf(result, all);
    auto rows = json::Value::array();
    for (const auto& row : result.rows)
        rows.push_back(rowJson(row));
    auto outliers = json::Value::array();
    for (const auto& outlier : result.outliers)
        outliers.push_back({{"us", inMicroseconds(outlier.roundTrip)},
                            {"cause", nameOf(outlier.cause)},
                            {"bytes", outlier.bytes},
                            {"at_seconds", std::chrono::duration<double>(outlier.at).count()}});
    json::Value object{{"host", result.host},
                       {"peer", result.peer},
                       {"transport", nameOf(result.transport)},
                       {"path", result.path},
                       {"on_tested_port", result.onTestedPort},
                       {"times", "whole round trips"},
                       {"rows", rows},
                       {"outliers", outliers},
                       {"attribution", json::encode(all.attribution)},
                       {"explanation", words.headline},
                       {"evidence", words.evidence},
                       {"advice", words.advice},
                       {"corrupt_messages", all.corruptMessages},
                       {"warnings", result.warnings}};
    if (all.firstDamage) {
        object["first_damage"] = json::encode(*all.firstDamage);
        object["first_damage"]["text"] = damageText(*all.firstDamage, result.host, result.peer);
    }
    return json::dump(object);
}

std::string sweepText(const SweepResult& result)
{
    if (result.rows.empty())
        return "Nothing was measured.";
    const auto all = result.overall();
    auto text =
        fmt::format("{}, by {}.\nTimes are whole round trips, in microseconds; ib_send_lat and osu_latency "
                    "print half.\n\n{}\n{}\n{}\n",
                    result.path, result.transport == SweepTransport::Tcp ? "TCP" : "verbs",
                    tableText(result.rows), histogramText(result.histogram()), outliersText(result, all));
    if (all.corruptMessages == 0)
        return text + "Every payload arrived as it was sent.";
    text += i18np("%1 message arrived with wrong data.", "%1 messages arrived with wrong data.",
                  all.corruptMessages);
    return all.firstDamage ? text + " " + damageText(*all.firstDamage, result.host, result.peer) : text;
}

} // namespace lt
