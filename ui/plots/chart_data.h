#pragma once

#include "plots/chart_frame.h"

class QPainter;

namespace lt {

/// Paints the rates, the errors, the round trips and the outliers' marks. Points that share a pixel are
/// painted once, by their extremes, so a long case is quick to paint and a lone peak is never lost.
void paintChartData(QPainter& painter, const ChartFrame& frame, const PlotSeries& series);

} // namespace lt
