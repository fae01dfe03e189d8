#include "report/traffic_tables.h"

#include "base/i18n.h"
#include "base/text.h"

#include <fmt/format.h>

namespace lt {
namespace {

TableRow latencyRow(const Report& report, const ReportTrial& trial, const LatencySummary& latency)
{
    std::vector<std::string> over;
    for (const OverThreshold& each : latency.over)
        // TRANSLATORS: so many round trips took longer than the time %2.
        over.push_back(i18np("%1 over %2", "%1 over %2", each.count, latencyText(each.threshold)));
    std::string causes;
    if (latency.attribution.total() > 0) {
        const Explanation words = explain(latency.attribution, report.host, report.peer, !report.rma);
        causes = words.headline;
        for (const std::string& sentence : words.evidence)
            causes += " " + sentence;
    }
    return {{std::to_string(trial.number), latency.underLoad ? i18n("under load") : i18n("idle"),
             groupedDigits(latency.count), latencyText(latency.min), latencyText(latency.median),
             latencyText(latency.mean()), latencyText(latency.max), fmt::format("{}", fmt::join(over, "; "))},
            causes};
}

std::string payloadSentences(const Report& report, const LatencySummary& all)
{
    const std::string roundTrips = i18np("%1 round trip", "%1 round trips", all.count);
    // TRANSLATORS: the last placeholder is as in "50,000 round trips".
    const std::string count = all.corruptMessages == 0
                                  ? i18n("No corrupt message in %1.", roundTrips)
                                  : i18np("%1 corrupt message in %2.", "%1 corrupt messages in %2.",
                                          all.corruptMessages, roundTrips);
    return all.firstDamage ? count + " " + damageText(*all.firstDamage, report.host, report.peer) : count;
}

} // namespace

ReportTable latencyTable(const Report& report)
{
    ReportTable table{i18n("Latency"),
                      {{i18n("Trial"), 6},
                       {i18n("Link"), 12},
                       {i18n("Round trips"), 14, true},
                       {i18n("Minimum"), 11, true},
                       {i18n("Median"), 10, true},
                       {i18n("Mean"), 10, true},
                       {i18n("Maximum"), 11, true},
                       {i18n("Slow ones"), 26}}};
    for (const ReportTrial& trial : report.trials)
        for (const auto* latency : {&trial.idleLatency, &trial.loadedLatency})
            if (*latency)
                table.rows.push_back(latencyRow(report, trial, **latency));
    table.footnote =
        i18n("Times are whole round trips. Under load, large messages were streamed between the pings. "
             "Latency alone never names a part.");
    return table;
}

ReportTable dataTable(const Report& report)
{
    ReportTable table{i18n("Data checks"),
                      {{i18nc("a test that was run", "Check"), 21}, {i18n("Result"), 79}}};
    std::vector<LatencySummary> trials;
    for (const ReportTrial& trial : report.trials)
        if (trial.latency)
            trials.push_back(*trial.latency);
    if (const LatencySummary all = combined(trials); all.count > 0)
        table.rows.push_back({{i18n("Test traffic"), payloadSentences(report, all)}});
    if (report.dataCheck)
        table.rows.push_back({{i18n("MPI datatypes"), report.dataCheck->detail}});
    return table;
}

} // namespace lt
