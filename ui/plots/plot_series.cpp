#include "plots/plot_series.h"

#include "casefile/naming.h"

#include <algorithm>
#include <limits>

namespace lt {
namespace {

// Summaries come about once a second; a longer wait means that the traffic stopped.
constexpr double longestLatencyPause = 2.5;

void extendSpans(std::vector<TimeSpan>& spans, TimeSpan more)
{
    constexpr double clockSlack = 0.25;
    for (; !spans.empty() && more.from <= spans.back().to + clockSlack; spans.pop_back())
        more = {std::min(more.from, spans.back().from), std::max(more.to, spans.back().to)};
    spans.push_back(more);
}

// A stretch starts a second early, so that a lone summary is still a visible line.
void extendLine(PlotPoints& line, double at, double value)
{
    const bool broken = !line.empty() && at - line.back().at > longestLatencyPause;
    if (broken)
        line.push_back({at - 1, std::numeric_limits<double>::quiet_NaN()});
    if (broken || line.empty())
        line.push_back({at - 1, value});
    line.push_back({at, value});
}

} // namespace

double microsecondsOf(Nanoseconds time)
{
    // A log axis has no zero.
    return static_cast<double>(std::max(time, Nanoseconds(1)).count()) / 1e3;
}

bool PlotSeries::continuedBy(const CaseRecord& record) const
{
    return record.opening.id == m_caseId && record.openedAt == m_openedAt &&
           record.intervals.size() >= m_intervalsSeen && record.latency.size() >= m_latencySeen;
}

void PlotSeries::catchUp(const CaseRecord& record)
{
    m_caseId = record.opening.id;
    m_openedAt = record.openedAt;
    const auto elapsed = [&](Instant at) { return std::chrono::duration<double>(at - m_openedAt).count(); };

    now = std::max(now, elapsed(record.lastAt));
    latency.thresholds = record.opening.settings.latencyThresholds;
    for (const End end : valuesOf<End>())
        ends[end].name = endText(record, end);
    trials.clear();
    for (const Trial& trial : record.trials)
        trials.push_back({{elapsed(trial.start.from), elapsed(trial.until)}, trial.number, trial.start.name});
    // A running trial's latency can arrive ahead of the second that it belongs to.
    if (record.openTrial())
        trials.back().span.to = std::max(trials.back().span.to, now);

    for (; m_intervalsSeen < record.intervals.size(); ++m_intervalsSeen) {
        const Interval& interval = record.intervals[m_intervalsSeen];
        addInterval({elapsed(interval.from), elapsed(interval.until())}, interval, record.standard);
    }
    for (; m_latencySeen < record.latency.size(); ++m_latencySeen)
        addLatency(elapsed(record.latency[m_latencySeen].at), record.latency[m_latencySeen].value);
}

bool PlotSeries::inTrial(double at) const
{
    return std::any_of(trials.rbegin(), trials.rend(),
                       [at](const TrialSpan& trial) { return at >= trial.span.from && at < trial.span.to; });
}

void PlotSeries::addInterval(TimeSpan span, const Interval& interval, const Standard& standard)
{
    now = std::max(now, span.to);
    if (interval.state == PortState::Down || interval.state == PortState::Training)
        extendSpans(linkDown, span);
    const bool evidence = inTrial(span.from);
    const Assessment found = assess(interval, standard);
    for (const End end : valuesOf<End>()) {
        if (found.errors[end])
            extendSpans(ends[end].measured, span);
        if (found.faultsAt(end) == 0)
            continue;
        const double count =
            std::max(1.0, static_cast<double>(found.faultsAt(end)) / std::max(interval.seconds(), 1));
        if (interval.isSecond())
            (evidence ? ends[end].inTrials : ends[end].inHandling).push_back({span.from + 0.5, count});
        else
            ends[end].bars.push_back({span, count});
        if (evidence)
            mostErrors = std::max(mostErrors, count);
    }
}

void PlotSeries::addLatency(double at, const LatencySummary& summary)
{
    if (summary.count == 0)
        return;
    const double worst = microsecondsOf(summary.max);
    // A summary is stamped with its end, and belongs to the time just before.
    constexpr double justBefore = 1e-4;
    if (!inTrial(at - justBefore)) {
        latency.worstInHandling.push_back({at, worst});
        return;
    }
    const double median = microsecondsOf(summary.median);
    extendLine(summary.underLoad ? latency.medianUnderLoad : latency.median, at, median);
    extendLine(summary.underLoad ? latency.worstUnderLoad : latency.worst, at, worst);
    for (const Outlier& outlier : summary.outliers)
        latency.outliers[outlier.cause].push_back({at, microsecondsOf(outlier.roundTrip)});
    fastestMedian = std::min(fastestMedian.value_or(median), median);
    slowestRoundTrip = std::max(slowestRoundTrip, worst);
}

} // namespace lt
