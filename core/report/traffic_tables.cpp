#include "report/traffic_tables.h"

#include "base/text.h"

#include <fmt/format.h>

namespace lt {
namespace {

TableRow latencyRow(const Report& report, const ReportTrial& trial, const LatencySummary& latency)
{
    std::vector<std::string> over;
    for (const OverThreshold& each : latency.over)
        over.push_back(fmt::format("{} over {}", groupedDigits(each.count), latencyText(each.threshold)));
    std::string causes;
    if (latency.attribution.total() > 0) {
        const Explanation words = explain(latency.attribution, report.host, report.peer);
        causes = words.headline;
        for (const std::string& sentence : words.evidence)
            causes += " " + sentence;
    }
    return {{std::to_string(trial.number), latency.underLoad ? "under load" : "idle",
             groupedDigits(latency.count), latencyText(latency.min), latencyText(latency.median),
             latencyText(latency.mean()), latencyText(latency.max), fmt::format("{}", fmt::join(over, "; "))},
            causes};
}

} // namespace

ReportTable latencyTable(const Report& report)
{
    ReportTable table{"Latency",
                      {{"Trial", 6},
                       {"Link", 12},
                       {"Round trips", 14, true},
                       {"Minimum", 11, true},
                       {"Median", 10, true},
                       {"Mean", 10, true},
                       {"Maximum", 11, true},
                       {"Slow ones", 26}}};
    for (const ReportTrial& trial : report.trials)
        for (const auto* latency : {&trial.idleLatency, &trial.loadedLatency})
            if (*latency)
                table.rows.push_back(latencyRow(report, trial, **latency));
    table.footnote =
        "Times are whole round trips. Under load, large messages were streamed between the pings. "
        "Latency alone never names a part.";
    return table;
}

ReportTable dataTable(const Report& report)
{
    ReportTable table{"Data checks", {{"Check", 21}, {"Result", 79}}};
    std::vector<LatencySummary> trials;
    for (const ReportTrial& trial : report.trials)
        if (trial.latency)
            trials.push_back(*trial.latency);
    if (const LatencySummary all = combined(trials); all.count > 0)
        table.rows.push_back(
            {{"Test traffic",
              fmt::format("{} in {}.{}",
                          all.corruptMessages == 0 ? "No corrupt message"
                                                   : countText(all.corruptMessages, "corrupt message"),
                          countText(all.count, "round trip"),
                          all.firstDamage
                              ? fmt::format(" {}", damageText(*all.firstDamage, report.host, report.peer))
                              : "")}});
    if (report.dataCheck)
        table.rows.push_back({{"MPI datatypes", report.dataCheck->detail}});
    return table;
}

} // namespace lt
