#pragma once

#include "plots/inks.h"
#include "plots/plot_series.h"

#include <QFont>
#include <QPen>
#include <QRectF>

class QPainter;

namespace lt {

/// Where a chart's plots lie, and how it looks.
struct ChartFrame {
    QRectF whole;
    PerEnd<QRectF> errorLanes;
    std::optional<QRectF> latencyLane;
    TimeSpan shown;
    std::vector<double> thresholdYs; ///< One for each of the series' thresholds.
    Inks inks;
    QFont font;

    double xOf(double time) const;
};

/// The height of one line of notes. The chart leaves one above each plot, one for the trials' names at the
/// top, and two at the bottom for the times and the key.
int noteHeight(const QFont& font);

/// What lies under the data: trials, handling, and time with the link down.
void paintChartBackdrop(QPainter& painter, const ChartFrame& frame, const PlotSeries& series);

/// What lies over and around the data: zero lines, thresholds, names, headings and keys.
void paintChartNotes(QPainter& painter, const ChartFrame& frame, const PlotSeries& series);

// How each kind of data is drawn, in the plots and in their keys.
QColor handlingInk(const Inks& inks);
QColor worstInk(const Inks& inks);
QPen underLoadPen(const Inks& inks, double width);

} // namespace lt
