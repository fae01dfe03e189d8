#include "plots/chart_notes.h"

#include "plots/outlier_marks.h"
#include "plots/shown_text.h"

#include <QFontMetricsF>
#include <QObject>
#include <QPainter>

#include "casefile/drop_history.h"
#include "link/fec_counts.h"
#include <algorithm>
#include <cmath>
#include <functional>

namespace lt {
namespace {

constexpr int leftAligned = Qt::AlignLeft | Qt::AlignVCenter | Qt::TextSingleLine;

/// The part of a lane that a span covers; empty where it is out of view.
QRectF bandOf(const ChartFrame& frame, const QRectF& lane, TimeSpan span, double leastWidth = 1)
{
    const double left = frame.xOf(span.from);
    const double width = std::max(frame.xOf(span.to) - left, leastWidth);
    return QRectF(left, lane.top(), width, lane.height()).intersected(lane);
}

/// The bands in view, with those that touch as one: a link that flaps for hours has thousands.
std::vector<QRectF> bandsOf(const ChartFrame& frame, const QRectF& lane, const std::vector<TimeSpan>& spans,
                            double leastWidth)
{
    std::vector<QRectF> bands;
    for (const TimeSpan& span : spans) {
        const QRectF band = bandOf(frame, lane, span, leastWidth);
        if (band.isEmpty())
            continue;
        if (!bands.empty() && band.left() <= bands.back().right())
            bands.back() |= band;
        else
            bands.push_back(band);
    }
    return bands;
}

// Lines rather than a pattern brush, which a PDF would hold as a bitmap.
void paintHandling(QPainter& painter, const QRectF& band, const Inks& inks)
{
    if (band.isEmpty())
        return;
    constexpr double pitch = 7;
    painter.save();
    painter.setClipRect(band);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(inks.grey(0.2F), 0.8));
    const auto last = static_cast<int>(band.right() / pitch);
    for (auto line = static_cast<int>((band.left() - band.height()) / pitch); line <= last; ++line)
        painter.drawLine(QLineF(line * pitch, band.bottom(), line * pitch + band.height(), band.top()));
    painter.restore();
}

void paintTrial(QPainter& painter, const QRectF& band, const Inks& inks)
{
    painter.fillRect(band, inks.tint(inks.accent, 0.1F));
}

/// Between two breaks in the time axis.
void paintWatch(QPainter& painter, const QRectF& band, const Inks& inks)
{
    if (band.isEmpty())
        return;
    painter.fillRect(band, inks.grey(0.08F));
    painter.setPen(QPen(inks.grey(0.55F), 1, Qt::DashDotLine));
    painter.drawLine(band.topLeft(), band.bottomLeft());
    painter.drawLine(band.topRight(), band.bottomRight());
}

void paintLinkDown(QPainter& painter, const QRectF& band, const Inks& inks)
{
    painter.fillRect(band, inks.tint(inks.alarm, 0.22F));
    painter.fillRect(QRectF(band.topLeft(), QSizeF(band.width(), 3)), inks.alarm);
}

struct KeyEntry {
    QString text;
    std::function<void(const QRectF&)> paintSample;
};

/// Lays entries out from the right of `row`, as many as fit, and returns where they begin.
double paintKey(QPainter& painter, const ChartFrame& frame, const QRectF& row, std::vector<KeyEntry> entries)
{
    const QFontMetricsF metrics(frame.font);
    const double sampleWidth = metrics.height() * 1.2;
    const auto widthOf = [&](const KeyEntry& entry) {
        return sampleWidth + metrics.horizontalAdvance(entry.text) + metrics.height() * 1.3;
    };
    double width = -metrics.height();
    for (const auto& entry : entries)
        width += widthOf(entry);
    for (; width > row.width() && !entries.empty(); entries.pop_back())
        width -= widthOf(entries.back());

    double x = row.right() - width;
    for (const auto& entry : entries) {
        const double height = metrics.height() * 0.8;
        entry.paintSample(QRectF(x, row.center().y() - height / 2, sampleWidth, height));
        painter.setPen(frame.inks.grey(0.75F));
        painter.drawText(
            QRectF(x + sampleWidth + metrics.height() * 0.3, row.top(), widthOf(entry), row.height()),
            leftAligned, entry.text);
        x += widthOf(entry);
    }
    return row.right() - width;
}

QRectF rowAbove(const ChartFrame& frame, const QRectF& lane)
{
    const double height = noteHeight(frame.font);
    return {lane.left(), lane.top() - height, lane.width(), height};
}

void paintElided(QPainter& painter, const QRectF& row, const QColor& ink, const QString& text)
{
    painter.setPen(ink);
    painter.drawText(row, leftAligned,
                     QFontMetricsF(painter.font()).elidedText(text, Qt::ElideRight, row.width()));
}

void paintTrialNames(QPainter& painter, const ChartFrame& frame, const PlotSeries& series)
{
    const QRectF& lane = frame.lanes.front();
    const QRectF row(lane.left(), frame.whole.top() + 1, lane.width(), noteHeight(frame.font));
    QFont bold = frame.font;
    bold.setBold(true);
    painter.setFont(bold);
    const QFontMetricsF metrics(bold);
    double takenUntil = row.left();
    for (std::size_t index = 0; index < series.trials.size(); ++index) {
        const TrialSpan& trial = series.trials[index];
        const QRectF band = bandOf(frame, row, trial.span);
        if (band.isEmpty())
            continue;
        painter.fillRect(QRectF(band.left(), row.bottom() - 2, band.width(), 2), frame.inks.grey(0.75F));

        // A name may run on over the handling that follows its trial.
        const double next = index + 1 < series.trials.size()
                                ? frame.xOf(series.trials[index + 1].span.from) - 4
                                : row.right();
        QRectF room(band.left(), row.top() - 1,
                    (next < row.right() ? next : frame.whole.right()) - band.left(), row.height());
        const QString number = QString::number(trial.number);
        const QString name = number + " " + oneLine(trial.name);
        const double width = metrics.horizontalAdvance(name) + 1;
        // The last has nothing after it to run over, so it may start early.
        if (index + 1 == series.trials.size())
            room.setLeft(std::min(room.left(), std::max(takenUntil, room.right() - width)));
        takenUntil = std::max(band.right(), room.left() + width) + metrics.height() / 2;
        if (room.width() >= metrics.horizontalAdvance(number + " Mmm"))
            paintElided(painter, room, frame.inks.text, name);
        else if (room.width() >= metrics.horizontalAdvance(number))
            paintElided(painter, room.adjusted(0, 0, 2, 0), frame.inks.text, number);
    }
    painter.setFont(frame.font);
}

void paintErrorNotes(QPainter& painter, const ChartFrame& frame, End end, const EndSeries& series)
{
    const QRectF& lane = (*frame.errorLanes)[end];
    paintElided(painter, rowAbove(frame, lane), frame.inks.text,
                QObject::tr("Errors a second at %1").arg(oneLine(series.name)));
    const QRectF zeroLine(lane.left(), lane.bottom() - 1, lane.width(), 2);
    for (const QRectF& band : bandsOf(frame, zeroLine, series.measured, 1))
        painter.fillRect(band, frame.inks.ends[end]);
    if (series.measured.empty()) {
        painter.setPen(frame.inks.grey(0.75F));
        painter.drawText(lane, Qt::AlignCenter, QObject::tr("Not measured"));
    }
}

/// A circle or a square, so that the ends differ by more than colour.
void paintEndMark(QPainter& painter, QPointF middle, End end, const Inks& inks)
{
    const QRectF box(middle - QPointF(4.5, 4.5), QSizeF(9, 9));
    painter.setPen(QPen(inks.paper, 1));
    painter.setBrush(inks.ends[end]);
    end == End::Near ? painter.drawEllipse(box.adjusted(-0.5, -0.5, 0.5, 0.5)) : painter.drawRect(box);
    painter.setBrush(Qt::NoBrush);
}

/// Marks each trial's rate at both ends, and writes the worse one above its mark, or what is wrong in spite
/// of a good one.
void paintTrialRates(QPainter& painter, const ChartFrame& frame, const PlotSeries& series)
{
    const QRectF& lane = *frame.rateLane;
    const QFontMetricsF metrics(frame.font);
    QRectF before;
    for (const TrialSpan& trial : series.trials) {
        const QRectF band = bandOf(frame, lane, trial.span);
        const auto worse = std::max(trial.rawRate[End::Near], trial.rawRate[End::Far]);
        if (band.isEmpty() || !worse)
            continue;
        for (const End end : valuesOf<End>())
            if (const auto rate = trial.rawRate[end])
                paintEndMark(painter, {band.center().x(), frame.yOfRate(*rate)}, end, frame.inks);
        const QString text = trial.onlyTailIsPoor ? QObject::tr("bursts") : displayed(errorRateText(*worse));
        QRectF box(0, 0, metrics.horizontalAdvance(text) + 4, metrics.height());
        box.moveCenter({band.center().x(), frame.yOfRate(*worse) - box.height() / 2 - 6});
        box.moveTop(std::max(box.top(), lane.top()));
        box.moveRight(std::min(box.right(), frame.whole.right()));
        if (box.intersects(before))
            continue;
        before = box;
        painter.fillRect(box, frame.inks.paper);
        painter.setPen(trial.onlyTailIsPoor ? frame.inks.alarm : frame.inks.text);
        painter.drawText(box, Qt::AlignCenter, text);
    }
}

void paintRateNotes(QPainter& painter, const ChartFrame& frame, const PlotSeries& series)
{
    const QRectF& lane = *frame.rateLane;
    const Inks& inks = frame.inks;
    const double y = frame.yOfRate(series.rawRateLimit);
    painter.setPen(limitPen(inks));
    painter.drawLine(QLineF(lane.left(), y, lane.right(), y));
    paintTrialRates(painter, frame, series);

    std::vector<KeyEntry> key;
    for (const End end : valuesOf<End>()) {
        const QString name = shortenedTo(16, oneLine(series.ends[end].name));
        key.push_back({series.ends[end].hasMargin() ? name : QObject::tr("%1: not measured").arg(name),
                       [&, end](const QRectF& box) { paintEndMark(painter, box.center(), end, inks); }});
    }
    key.push_back({QObject::tr("limit"), [&](const QRectF& box) {
                       painter.setPen(limitPen(inks));
                       painter.drawLine(QLineF(box.left(), box.center().y(), box.right(), box.center().y()));
                   }});
    QRectF row = rowAbove(frame, lane);
    const QString heading = QObject::tr("Raw bit error rate");
    const double headingWidth = QFontMetricsF(frame.font).horizontalAdvance(heading + "M");
    row.setRight(paintKey(painter, frame, row.adjusted(headingWidth, 0, 0, 0), std::move(key)));
    paintElided(painter, row, inks.text, heading);
}

/// The time axis doesn't tell how long a watch was.
void paintWatchLengths(QPainter& painter, const ChartFrame& frame, const PlotSeries& series)
{
    const QRectF& lane = frame.lanes.back();
    const QRectF row(lane.left(), lane.bottom() - noteHeight(frame.font), lane.width(),
                     noteHeight(frame.font));
    painter.setPen(frame.inks.text);
    for (const TrialSpan& trial : series.trials) {
        if (trial.hoursOnWatch.value_or(0) <= 0)
            continue;
        const QString length = displayed(hoursText(*trial.hoursOnWatch));
        if (const QRectF band = bandOf(frame, row, trial.span);
            band.width() >= QFontMetricsF(frame.font).horizontalAdvance(length))
            painter.drawText(band, Qt::AlignCenter, length);
    }
}

void paintLatencyNotes(QPainter& painter, const ChartFrame& frame, const QRectF& lane,
                       const LatencySeries& series)
{
    const Inks& inks = frame.inks;
    const auto line = [&painter](const QPen& pen) {
        return [&painter, pen](const QRectF& box) {
            painter.setPen(pen);
            painter.drawLine(QLineF(box.left(), box.center().y(), box.right(), box.center().y()));
        };
    };
    const QPen thresholdPen(inks.grey(0.65F), 1, Qt::DashLine);
    for (const Nanoseconds threshold : series.thresholds) {
        const double y = frame.yOfRoundTrip(microsecondsOf(threshold));
        line(thresholdPen)(QRectF(lane.left(), std::floor(y) - 0.5, lane.width(), 0));
    }

    QRectF row = rowAbove(frame, lane);
    const QString heading = QObject::tr("Round trip");
    const double headingWidth = QFontMetricsF(frame.font).horizontalAdvance(heading + "MM");
    std::vector<KeyEntry> key;
    if (!series.median.empty())
        key = {{QObject::tr("median"), line(QPen(inks.text, 2))},
               {QObject::tr("worst"), line(QPen(worstInk(inks), 1))}};
    if (!series.medianUnderLoad.empty())
        key.push_back({QObject::tr("under load"), line(underLoadPen(inks, 2))});
    for (const OutlierCause cause : valuesOf<OutlierCause>()) {
        const OutlierMark mark = outlierMark(cause, inks);
        if (!series.outliers[cause].empty())
            key.push_back({mark.label, [&painter, mark](const QRectF& box) {
                               painter.strokePath(mark.shape.translated(box.center()), mark.pen);
                           }});
    }
    key.push_back({QObject::tr("threshold"), line(thresholdPen)});
    row.setRight(paintKey(painter, frame, row.adjusted(headingWidth, 0, 0, 0), std::move(key)));
    paintElided(painter, row, inks.text, heading);
}

void paintBottomKey(QPainter& painter, const ChartFrame& frame, const PlotSeries& series)
{
    const Inks& inks = frame.inks;
    const QRectF& lane = frame.lanes.front();
    const double height = noteHeight(frame.font);
    QRectF row(lane.left(), frame.whole.bottom() - height, lane.width(), height);
    const auto brokenLine = [&](const QRectF& box) {
        for (const double left : {box.left(), box.right() - box.width() * 0.3})
            painter.fillRect(QRectF(left, box.center().y() - 1, box.width() * 0.3, 2), inks.grey(0.75F));
    };
    row.setRight(
        paintKey(painter, frame, row,
                 {{QObject::tr("handling, not evidence"),
                   [&](const QRectF& box) { paintHandling(painter, box, inks); }},
                  {QObject::tr("link down"), [&](const QRectF& box) { paintLinkDown(painter, box, inks); }},
                  {QObject::tr("gap: not measured"), brokenLine}}));
    const QString units = frame.shown.to > longestInMinutes ? QObject::tr("h:min:s") : QObject::tr("min:s");
    const QString inFull =
        series.hasWatch() ? QObject::tr("%1, watches cut short") : QObject::tr("%1 since the case opened");
    for (const QString& unit : {inFull.arg(units), units})
        if (QFontMetricsF(frame.font).horizontalAdvance(unit + "M") < row.width())
            return paintElided(painter, row, inks.grey(0.75F), unit);
}

} // namespace

void paintChartBackdrop(QPainter& painter, const ChartFrame& frame, const PlotSeries& series)
{
    for (const QRectF& lane : frame.lanes) {
        double handledFrom = 0;
        for (const TrialSpan& trial : series.trials) {
            paintHandling(painter, bandOf(frame, lane, {handledFrom, trial.span.from}, 0), frame.inks);
            (trial.hoursOnWatch ? paintWatch : paintTrial)(painter, bandOf(frame, lane, trial.span),
                                                           frame.inks);
            handledFrom = trial.span.to;
        }
        paintHandling(painter, bandOf(frame, lane, {handledFrom, series.now}, 0), frame.inks);
        for (const QRectF& band : bandsOf(frame, lane, series.linkDown, 2))
            paintLinkDown(painter, band, frame.inks);
    }
}

void paintChartNotes(QPainter& painter, const ChartFrame& frame, const PlotSeries& series)
{
    painter.setBrush(Qt::NoBrush);
    paintTrialNames(painter, frame, series);
    for (const End end : valuesOf<End>())
        if (frame.errorLanes)
            paintErrorNotes(painter, frame, end, series.ends[end]);
    painter.setRenderHint(QPainter::Antialiasing);
    if (frame.rateLane)
        paintRateNotes(painter, frame, series);
    if (frame.latencyLane)
        paintLatencyNotes(painter, frame, *frame.latencyLane, series.latency);
    paintWatchLengths(painter, frame, series);
    paintBottomKey(painter, frame, series);
}

} // namespace lt
