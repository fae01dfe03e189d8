#include "plots/chart_data.h"

#include "plots/outlier_marks.h"

#include <QPaintEngine>
#include <QPainter>

#include <algorithm>
#include <cmath>
#include <span>

namespace lt {
namespace {

/// The points in view, and one more on each side.
std::span<const PlotPoint> pointsInView(const ChartFrame& frame, const PlotPoints& points)
{
    const auto first = std::partition_point(points.begin(), points.end(),
                                            [&](PlotPoint point) { return point.at < frame.shown.from; });
    const auto last = std::partition_point(first, points.end(),
                                           [&](PlotPoint point) { return point.at <= frame.shown.to; });
    return {first == points.begin() ? first : first - 1, last == points.end() ? last : last + 1};
}

/// Unbroken points within one pixel's width.
struct PixelColumn {
    PlotPoint first;
    PlotPoint last;
    double lowest = 0;
    double highest = 0;
    bool afterBreak = false;
};

std::vector<PixelColumn> columnsInView(const ChartFrame& frame, const PlotPoints& points)
{
    const double pixel = (frame.shown.to - frame.shown.from) / frame.lanes.front().width();
    std::vector<PixelColumn> columns;
    double columnEnd = 0;
    bool broken = true;
    for (const PlotPoint& point : pointsInView(frame, points)) {
        if (std::isnan(point.value)) {
            broken = true;
        } else if (broken || point.at >= columnEnd) {
            columns.push_back({point, point, point.value, point.value, std::exchange(broken, false)});
            columnEnd = frame.shown.from + (std::floor((point.at - frame.shown.from) / pixel) + 1) * pixel;
        } else {
            PixelColumn& column = columns.back();
            column.last = point;
            column.lowest = std::min(column.lowest, point.value);
            column.highest = std::max(column.highest, point.value);
        }
    }
    return columns;
}

/// Fills upright strips, given from left to right. A fill's time goes by its height far more than by its
/// width, so the height that touching strips share is filled once for them all.
void fillStrips(QPainter& painter, std::span<const QRectF> strips, const QColor& ink)
{
    constexpr std::size_t mostTogether = 16;
    while (!strips.empty()) {
        QRectF shared = strips.front();
        std::size_t count = 1;
        for (; count < std::min(strips.size(), mostTogether); ++count) {
            const QRectF& next = strips[count];
            if (next.left() > shared.right() || next.top() >= shared.bottom() ||
                next.bottom() <= shared.top())
                break;
            shared.setCoords(shared.left(), std::max(shared.top(), next.top()),
                             std::max(shared.right(), next.right()),
                             std::min(shared.bottom(), next.bottom()));
        }
        painter.fillRect(shared, ink);
        for (const QRectF& strip : strips.first(count)) {
            if (strip.top() < shared.top())
                painter.fillRect(QRectF(strip.topLeft(), QPointF(strip.right(), shared.top())), ink);
            if (strip.bottom() > shared.bottom())
                painter.fillRect(QRectF(QPointF(strip.left(), shared.bottom()), strip.bottomRight()), ink);
        }
        strips = strips.subspan(count);
    }
}

void paintBars(QPainter& painter, const ChartFrame& frame, End end, const PlotPoints& points,
               const QColor& ink)
{
    const double second = frame.xOf(1) - frame.xOf(0);
    const double width = second > 5 ? second * 0.8 : std::max(second, 2.0);
    std::vector<QRectF> bars;
    for (const PixelColumn& column : columnsInView(frame, points)) {
        const double left = frame.xOf(column.first.at) - width / 2;
        bars.emplace_back(QPointF(left, frame.yOfErrors(end, column.highest)),
                          QPointF(left + width, (*frame.errorLanes)[end].bottom()));
    }
    fillStrips(painter, bars, ink);
}

void paintLine(QPainter& painter, const ChartFrame& frame, const PlotPoints& points, const QPen& pen,
               double (ChartFrame::*yOf)(double) const = &ChartFrame::yOfRoundTrip)
{
    // A steep line looks like an upright one, which is far quicker to paint where the pen is over a pixel
    // wide.
    const double steepStep = pen.widthF() * painter.device()->devicePixelRatio() > 1 ? 3 : 1;
    const double half = pen.widthF() / 2;
    std::vector<QRectF> strips;
    std::vector<QRectF> tips;
    QList<QLineF> slopes;
    QPointF before;
    for (const PixelColumn& column : columnsInView(frame, points)) {
        const QPointF first(frame.xOf(column.first.at), (frame.*yOf)(column.first.value));
        const QPointF last(frame.xOf(column.last.at), (frame.*yOf)(column.last.value));
        QRectF strip(QPointF(first.x(), (frame.*yOf)(column.highest)),
                     QPointF(last.x(), (frame.*yOf)(column.lowest)));
        const bool steep = !column.afterBreak && first.x() - before.x() <= steepStep;
        if (steep || column.first != column.last) {
            const double left = steep ? before.x() : first.x();
            tips.emplace_back(left - half, strip.top() - half, last.x() - left + 2 * half, 2 * half);
            if (steep)
                strip.setCoords(left, std::min(strip.top(), before.y()), last.x(),
                                std::max(strip.bottom(), before.y()));
            strips.push_back(strip.adjusted(-half, -half, half, half));
        }
        if (!steep && !column.afterBreak)
            slopes.emplace_back(before, first);
        before = last;
    }
    // Paler where the line fills an area, so that marks show on it.
    fillStrips(painter, strips, frame.inks.tint(pen.color(), 0.5F));
    fillStrips(painter, tips, pen.color());
    painter.setPen(pen);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.drawLines(slopes);
    painter.setRenderHint(QPainter::Antialiasing, false);
}

/// Where to put marks: on every point, but for those that lie within an earlier point's mark.
std::vector<QPointF> markPlaces(const ChartFrame& frame, const PlotPoints& points, double markSize)
{
    const QRectF& lane = *frame.latencyLane;
    const double cell = std::max(markSize / 2, 1.0);
    std::vector<double> rowTakenUntil(static_cast<std::size_t>(lane.height() / cell) + 1, lane.left() - cell);
    std::vector<QPointF> places;
    for (const PlotPoint& point : pointsInView(frame, points)) {
        const QPointF place(frame.xOf(point.at), frame.yOfRoundTrip(point.value));
        if (place.y() < lane.top() || place.y() > lane.bottom())
            continue;
        double& takenUntil = rowTakenUntil[static_cast<std::size_t>((place.y() - lane.top()) / cell)];
        if (place.x() >= takenUntil) {
            takenUntil = place.x() + cell;
            places.push_back(place);
        }
    }
    return places;
}

void paintMarks(QPainter& painter, const ChartFrame& frame, const PlotPoints& points, const OutlierMark& mark)
{
    const auto places = markPlaces(frame, points, mark.shape.boundingRect().width());
    if (painter.paintEngine()->type() != QPaintEngine::Raster) {
        for (const QPointF& place : places)
            painter.strokePath(mark.shape.translated(place), mark.pen);
        return;
    }
    // Copying a mark is much quicker than stroking it.
    const QPointF middle(OutlierMark::size / 2 + 1, OutlierMark::size / 2 + 1);
    const double scale = painter.device()->devicePixelRatio();
    QImage stamp(QSizeF(2 * middle.x() * scale, 2 * middle.y() * scale).toSize(),
                 QImage::Format_ARGB32_Premultiplied);
    stamp.setDevicePixelRatio(scale);
    stamp.fill(Qt::transparent);
    QPainter stamper(&stamp);
    stamper.setRenderHint(QPainter::Antialiasing);
    stamper.strokePath(mark.shape.translated(middle), mark.pen);
    stamper.end();
    for (const QPointF& place : places)
        painter.drawImage(place - middle, stamp);
}

void paintErrors(QPainter& painter, const ChartFrame& frame, End end, const EndSeries& series)
{
    const Inks& inks = frame.inks;
    const QRectF& lane = (*frame.errorLanes)[end];
    painter.setClipRect(lane.toRect());
    for (const auto& [span, perSecond] : series.bars)
        painter.fillRect(QRectF(QPointF(frame.xOf(span.from), frame.yOfErrors(end, perSecond)),
                                QPointF(frame.xOf(span.to), lane.bottom())),
                         inks.tint(inks.ends[end], 0.5F));
    paintBars(painter, frame, end, series.inHandling, handlingInk(inks));
    paintBars(painter, frame, end, series.inTrials, inks.ends[end]);
}

void paintRawRates(QPainter& painter, const ChartFrame& frame, End end, const EndSeries& series)
{
    painter.setClipRect(frame.rateLane->toRect());
    paintLine(painter, frame, series.rawRateInHandling, QPen(handlingInk(frame.inks), 1),
              &ChartFrame::yOfRate);
    paintLine(painter, frame, series.rawRate, QPen(frame.inks.ends[end], 2), &ChartFrame::yOfRate);
}

} // namespace

void paintChartData(QPainter& painter, const ChartFrame& frame, const PlotSeries& series)
{
    const Inks& inks = frame.inks;
    for (const End end : valuesOf<End>()) {
        if (frame.errorLanes)
            paintErrors(painter, frame, end, series.ends[end]);
        if (frame.rateLane)
            paintRawRates(painter, frame, end, series.ends[end]);
    }
    if (!frame.latencyLane)
        return;

    const LatencySeries& latency = series.latency;
    painter.setClipRect(frame.latencyLane->toRect());
    QPainterPath dot;
    dot.addEllipse(QPointF(), 0.8, 0.8);
    paintMarks(painter, frame, latency.worstInHandling, {dot, QPen(handlingInk(inks), 1.4)});
    paintLine(painter, frame, latency.worst, QPen(worstInk(inks), 1));
    paintLine(painter, frame, latency.median, QPen(inks.text, 2));
    paintLine(painter, frame, latency.worstUnderLoad, underLoadPen(inks, 1));
    paintLine(painter, frame, latency.medianUnderLoad, underLoadPen(inks, 2));
    for (const OutlierCause cause : valuesOf<OutlierCause>())
        paintMarks(painter, frame, latency.outliers[cause], outlierMark(cause, inks));
}

} // namespace lt
