#pragma once

#include "plots/chart_frame.h"

#include <QSharedPointer>

#include <functional>
#include <memory>

class QCPAxisRect;
class QCPAxisTickerTime;
class QCustomPlot;
class QPainter;
class QWidget;

namespace lt {

/// A case on a QCustomPlot: lanes of bit error rates, of errors for each end and of round trips, on one time
/// axis. QCustomPlot lays out the axes, and drags and zooms them; what lies between them is painted here.
class CaseChart {
public:
    CaseChart(const QPalette& palette, const QFont& font);
    ~CaseChart();
    CaseChart(const CaseChart&) = delete;
    CaseChart& operator=(const CaseChart&) = delete;

    /// The chart owns it, so it must go before any parent that the widget is given.
    QWidget* widget() const;

    void setLook(const QPalette& palette, const QFont& font);
    enum class Change { SameCase, AnotherCase };
    /// Which lanes get the room.
    enum class Focus { Errors, HiddenFault, Everything };
    Change catchUp(const CaseRecord& record, Focus focus);
    /// Brings the whole case into view, with `spare` of its length again for what is to come.
    void showAll(double spare);
    /// Moves the view by a share of its length, and stretches it about its middle.
    void steerBy(double shift, double stretch);
    void redraw();
    /// The chart as vectors.
    void paint(QPainter& painter, const QRectF& area);

    /// Called when the user drags or zooms.
    std::function<void()> onSteered;

private:
    QCPAxisRect* addLane();
    void arrangeLanes(Focus focus);
    void showTimes(TimeSpan span);
    void steerTo(TimeSpan wanted);
    void fitRateLane();
    void fitErrorLanes();
    void fitLatencyLane();
    ChartFrame frame() const;

    std::unique_ptr<QCustomPlot> m_plot;
    QSharedPointer<QCPAxisTickerTime> m_timeTicker;
    PlotSeries m_series;
    Inks m_inks;
    QFont m_font;
    std::vector<QCPAxisRect*> m_lanes;
    std::vector<QCPAxisRect*> m_lanesInView;
    QCPAxisRect* m_rates = nullptr;
    PerEnd<QCPAxisRect*> m_errors;
    QCPAxisRect* m_latency = nullptr;
    TimeSpan m_shown;
};

} // namespace lt
