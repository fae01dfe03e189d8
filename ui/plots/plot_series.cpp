#include "plots/plot_series.h"

#include "casefile/naming.h"

#include "casefile/trial_results.h"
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

double hoursOf(Milliseconds time)
{
    return std::chrono::duration<double, std::ratio<3600>>(time).count();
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
    latency.thresholds = record.opening.settings.latencyThresholds;
    rawRateLimit = record.standard.margin.rawRate;
    for (const End end : valuesOf<End>())
        ends[end].name = endText(record, end);
    takeTrials(record);

    for (; m_intervalsSeen < record.intervals.size(); ++m_intervalsSeen)
        if (const Interval& interval = record.intervals[m_intervalsSeen]; !onWatch(interval.from))
            addInterval({placeOf(interval.from), placeOf(interval.until())}, interval, record.standard);
    for (; m_latencySeen < record.latency.size(); ++m_latencySeen)
        if (const auto& [at, summary] = record.latency[m_latencySeen]; !onWatch(at))
            addLatency(placeOf(at), summary);
}

void PlotSeries::takeTrials(const CaseRecord& record)
{
    trials.clear();
    m_folds.clear();
    for (const Trial& trial : record.trials) {
        TrialSpan shown{{placeOf(trial.start.from), placeOf(trial.until)}, trial.number, trial.start.name};
        if (trial.start.watch) {
            const double firstLeft = m_folds.empty() ? shown.span.from : m_folds.front().band.from;
            shown.span.to = shown.span.from + std::max(10.0, firstLeft / 5);
            shown.hoursOnWatch = hoursOf(trial.until - trial.start.from);
            m_folds.push_back({trial.start.from, trial.end ? trial.until : Instant::max(), shown.span});
        }
        for (const End end : valuesOf<End>()) {
            shown.rawRate[end] = marginOf(trial, end).rawRate();
            if (trial.end)
                widenRateScale(shown.rawRate[end].value_or(0));
        }
        shown.onlyTailIsPoor = marginIsPoor(record, trial) &&
                               std::max(shown.rawRate[End::Near], shown.rawRate[End::Far]) <= rawRateLimit;
        trials.push_back(std::move(shown));
    }
    now = std::max(now, placeOf(record.lastAt));
    // A running trial's latency can arrive ahead of the second that it belongs to.
    if (record.openTrial())
        now = trials.back().span.to = std::max(trials.back().span.to, now);
}

double PlotSeries::placeOf(Instant at) const
{
    const auto since = [at](Instant from) { return std::chrono::duration<double>(at - from).count(); };
    const auto fold =
        std::find_if(m_folds.rbegin(), m_folds.rend(), [at](const Fold& each) { return at > each.from; });
    if (fold == m_folds.rend())
        return since(m_openedAt);
    return fold->band.to + (at > fold->until ? since(fold->until) : 0);
}

bool PlotSeries::onWatch(Instant at) const
{
    return std::ranges::any_of(
        m_folds, [at](const Fold& each) { return at + Seconds(1) > each.from && at <= each.until; });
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
        if (const auto rate = fecCountsIn(interval.ends[end].rises).rawRate(); rate && interval.isSecond())
            addRawRate(span.to, end, *rate, evidence);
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

void PlotSeries::addRawRate(double at, End end, double rate, bool evidence)
{
    extendLine(evidence ? ends[end].rawRate : ends[end].rawRateInHandling, at, rate);
    if (evidence)
        widenRateScale(rate);
}

void PlotSeries::widenRateScale(double rate)
{
    if (rate <= 0)
        return;
    lowestRawRate = std::min(lowestRawRate.value_or(rate), rate);
    highestRawRate = std::max(highestRawRate, rate);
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
