#include "plots/chart_frame.h"

#include <QFontMetrics>

#include <algorithm>
#include <cmath>

namespace lt {

double ChartFrame::xOf(double time) const
{
    const QRectF& lane = lanes.front();
    return lane.left() + (time - shown.from) / (shown.to - shown.from) * lane.width();
}

double ChartFrame::yOfErrors(End end, double errors) const
{
    const QRectF& lane = (*errorLanes)[end];
    return lane.bottom() - barHeight(errors) / errorsHeight * lane.height();
}

double ChartFrame::yOfRoundTrip(double microseconds) const
{
    // A float's logarithm is exact enough for a pixel, and this runs for every outlier.
    const double above = std::log2(static_cast<float>(microseconds / fastest)) * std::log10(2.0);
    return latencyLane->bottom() - above / decades * latencyLane->height();
}

double ChartFrame::yOfRate(double rate) const
{
    return rateLane->bottom() -
           std::log10(std::max(rate / lowestRate, 1.0)) / rateDecades * rateLane->height();
}

double barHeight(double errors)
{
    return 1 + std::log10(errors);
}

int noteHeight(const QFont& font)
{
    return QFontMetrics(font).height() + 5;
}

QColor handlingInk(const Inks& inks)
{
    return inks.grey(0.3F);
}

QColor worstInk(const Inks& inks)
{
    return inks.grey(0.55F);
}

QPen underLoadPen(const Inks& inks, double width)
{
    return {inks.accent, width, Qt::DotLine};
}

QPen limitPen(const Inks& inks)
{
    return {inks.alarm, 1.5, Qt::DashLine};
}

} // namespace lt
