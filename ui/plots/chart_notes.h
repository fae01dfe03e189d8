#pragma once

#include "plots/chart_frame.h"

class QPainter;

namespace lt {

/// What lies under the data: trials, handling, and time with the link down.
void paintChartBackdrop(QPainter& painter, const ChartFrame& frame, const PlotSeries& series);

/// What lies over and around the data: zero lines, thresholds, names, headings and keys.
void paintChartNotes(QPainter& painter, const ChartFrame& frame, const PlotSeries& series);

} // namespace lt
