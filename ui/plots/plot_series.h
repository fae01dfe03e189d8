#pragma once

#include "casefile/case_record.h"

namespace lt {

// Times here are seconds since the case opened, with each watch folded to a short band.

struct TimeSpan {
    double from = 0;
    double to = 0;

    bool operator==(const TimeSpan&) const = default;
};

struct PlotPoint {
    double at = 0;
    double value = 0; ///< NaN breaks a line.

    bool operator==(const PlotPoint&) const = default;
};

using PlotPoints = std::vector<PlotPoint>;

/// Errors between two readings that were more than a second apart.
struct PlotBar {
    TimeSpan span;
    double perSecond = 0; ///< At least 1, so that it shows.
};

struct EndSeries {
    std::string name;
    std::vector<TimeSpan> measured; ///< Where the count is known. Elsewhere no point doesn't mean zero.
    PlotPoints inTrials;            ///< Errored seconds, each at its middle.
    PlotPoints inHandling;
    std::vector<PlotBar> bars;
    PlotPoints rawRate; ///< The bit error rate before correction, in trials.
    PlotPoints rawRateInHandling;

    bool hasMargin() const { return !rawRate.empty() || !rawRateInHandling.empty(); }
};

/// In microseconds. The lines cover trials only.
struct LatencySeries {
    PlotPoints median; ///< Of the idle link, as is `worst`.
    PlotPoints worst;
    PlotPoints medianUnderLoad;
    PlotPoints worstUnderLoad;
    EnumMap<OutlierCause, PlotPoints> outliers;
    PlotPoints worstInHandling;
    std::vector<Nanoseconds> thresholds;

    bool empty() const { return median.empty() && medianUnderLoad.empty() && worstInHandling.empty(); }
};

struct TrialSpan {
    TimeSpan span;
    int number = 0;
    std::string name;
    PerEnd<std::optional<double>> rawRate; ///< Over the whole trial.
    bool onlyTailIsPoor = false;
    std::optional<double> hoursOnWatch; ///< The real length of a folded span.
};

/// A case as points to plot.
class PlotSeries {
public:
    PerEnd<EndSeries> ends;
    LatencySeries latency;
    std::vector<TrialSpan> trials;
    std::vector<TimeSpan> linkDown;
    double now = 0;

    // The extremes within trials: what handling causes doesn't set a scale.
    double mostErrors = 0;
    std::optional<double> fastestMedian;
    double slowestRoundTrip = 0;
    std::optional<double> lowestRawRate; ///< Above zero.
    double highestRawRate = 0;

    double rawRateLimit = 0;

    bool hasMargin() const { return ends[End::Near].hasMargin() || ends[End::Far].hasMargin(); }
    bool hasWatch() const { return !m_folds.empty(); }

    /// Whether `record` is the case seen so far, perhaps grown.
    bool continuedBy(const CaseRecord& record) const;
    /// Appends what is new in `record`.
    void catchUp(const CaseRecord& record);

private:
    /// A watch lasts days, which would squash the minutes at the rack.
    struct Fold {
        Instant from;
        Instant until;
        TimeSpan band;
    };

    void takeTrials(const CaseRecord& record);
    double placeOf(Instant at) const;
    bool onWatch(Instant at) const;
    bool inTrial(double at) const;
    void addRawRate(double at, End end, double rate, bool evidence);
    void widenRateScale(double rate);
    void addInterval(TimeSpan span, const Interval& interval, const Standard& standard);
    void addLatency(double at, const LatencySummary& summary);

    std::string m_caseId;
    Instant m_openedAt;
    std::vector<Fold> m_folds;
    std::size_t m_intervalsSeen = 0;
    std::size_t m_latencySeen = 0;
};

double microsecondsOf(Nanoseconds time);
double hoursOf(Milliseconds time);

} // namespace lt
