#include "plots/sweep_plots.h"

#include "base/i18n.h"
#include "plots/outlier_marks.h"
#include "plots/plot_series.h"
#include "plots/shown_text.h"

#include <qcustomplot.h>

namespace lt {
namespace {

void startAfresh(QCustomPlot* plot, const Inks& inks, const QFont& font, const QString& across,
                 const QString& up)
{
    plot->setBufferDevicePixelRatio(plot->devicePixelRatio());
    plot->clearPlottables();
    plot->clearItems();
    plot->setBackground(inks.paper);
    for (QCPAxis* axis : {plot->xAxis, plot->yAxis}) {
        axis->setLabel(axis == plot->xAxis ? across : up);
        axis->setLabelFont(font);
        axis->setLabelColor(inks.text);
        axis->setLabelPadding(2);
        axis->setTickLabelFont(font);
        axis->setTickLabelColor(inks.grey(0.75F));
        axis->setBasePen(QPen(inks.grey(0.4F)));
        axis->setTickPen(QPen(inks.grey(0.4F)));
        axis->setSubTicks(false);
        axis->grid()->setPen(QPen(inks.grey(0.14F), 0.6));
        axis->grid()->setZeroLinePen(Qt::NoPen);
    }
}

/// Makes an axis logarithmic, with a label at each power of ten.
void setDecades(QCPAxis* axis, QCPRange range, QString (*label)(double))
{
    const auto ticker = QSharedPointer<QCPAxisTickerText>::create();
    for (int exponent = -3; exponent <= 12; ++exponent)
        if (const double value = std::pow(10, exponent); range.contains(value))
            ticker->addTick(value, label(value));
    axis->setScaleType(QCPAxis::stLogarithmic);
    axis->setTicker(ticker);
    axis->setRange(range);
}

/// In microseconds, with room for every round trip and each threshold's line.
void setRoundTripAxis(QCPAxis* axis, const SweepResult& result, const std::vector<Nanoseconds>& thresholds,
                      const Inks& inks)
{
    QCPRange range(10, 100);
    for (const SweepSecond& second : result.seconds)
        if (second.latency.count > 0)
            range.expand(QCPRange(microsecondsOf(second.latency.min), microsecondsOf(second.latency.max)));
    for (const Nanoseconds threshold : thresholds) {
        const double at = microsecondsOf(threshold);
        range.expand(at);
        const bool upright = axis->orientation() == Qt::Horizontal;
        auto* line = new QCPItemStraightLine(axis->parentPlot());
        line->point1->setCoords(upright ? QPointF(at, 1) : QPointF(1, at));
        line->point2->setCoords(upright ? QPointF(at, 10) : QPointF(10, at));
        line->setPen(QPen(inks.grey(0.65F), 1, Qt::DashLine));
    }
    setDecades(axis, {range.lower / 2, range.upper * 2}, [](double microseconds) {
        return QString::fromStdString(latencyText(Nanoseconds(std::llround(microseconds * 1000))));
    });
}

double sweepSeconds(Milliseconds at)
{
    return std::chrono::duration<double>(at).count();
}

} // namespace

SweepPlots::SweepPlots() : m_histogram(new QCustomPlot), m_times(new QCustomPlot)
{
    setObjectName("sweepPlots");
    setAccessibleName(tr("Histogram of round trips, and outliers over time"));
    setMinimumHeight(190);
    m_histogram->setObjectName("histogram");
    m_times->setObjectName("outlierTimes");
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins({});
    for (QCustomPlot* plot : {m_histogram, m_times}) {
        plot->setFocusPolicy(Qt::NoFocus);
        plot->setPlottingHint(QCP::phFastPolylines);
        row->addWidget(plot, plot == m_times ? 3 : 2);
    }

    // Beside the plot, where it hides no mark.
    m_times->plotLayout()->addElement(0, 1, m_times->legend);
    m_times->plotLayout()->setColumnStretchFactor(1, 0.001);
    m_times->legend->setBorderPen(Qt::NoPen);
    m_times->legend->setBrush(Qt::NoBrush);
    m_times->legend->setIconSize(16, 14);
    m_times->legend->setVisible(true);
}

void SweepPlots::showSweep(SweepResult result, std::vector<Nanoseconds> thresholds)
{
    m_result = std::move(result);
    m_thresholds = std::move(thresholds);
    drawHistogram();
    drawTimes();
}

void SweepPlots::changeEvent(QEvent* event)
{
    if (event->type() == QEvent::PaletteChange || event->type() == QEvent::FontChange) {
        drawHistogram();
        drawTimes();
    }
    QWidget::changeEvent(event);
}

void SweepPlots::drawHistogram()
{
    // Under 1, so that a single round trip still makes a bar.
    constexpr double floor = 0.4;
    const Inks inks(palette());
    startAfresh(m_histogram, inks, font(), tr("Round trip, all sizes"),
                displayed(i18nc("how many were sent between nodes", "Messages")));
    setRoundTripAxis(m_histogram->xAxis, m_result, m_thresholds, inks);
    double most = 10;
    for (const HistogramBin& bin : m_result.histogram()) {
        const auto count = static_cast<double>(bin.count);
        auto* bar = new QCPItemRect(m_histogram);
        bar->topLeft->setCoords(microsecondsOf(bin.from), count);
        bar->bottomRight->setCoords(microsecondsOf(bin.to), floor);
        bar->setPen(QPen(inks.accent));
        bar->setBrush(inks.accent);
        most = std::max(most, count);
    }
    setDecades(m_histogram->yAxis, {floor, most * 2},
               [](double count) { return QString::fromStdString(groupedDigits(std::llround(count))); });
    m_histogram->replot(QCustomPlot::rpQueuedReplot);
}

void SweepPlots::drawTimes()
{
    const Inks inks(palette());
    startAfresh(m_times, inks, font(), tr("Seconds since the start"), tr("Round trip"));
    setRoundTripAxis(m_times->yAxis, m_result, m_thresholds, inks);
    m_times->legend->setFont(font());
    m_times->legend->setTextColor(inks.text);

    QCPGraph* median = m_times->addGraph();
    median->setName(tr("median"));
    median->setPen(QPen(inks.text, 2));
    median->setLineStyle(QCPGraph::lsStepRight);
    double end = 0;
    for (const SweepSecond& second : m_result.seconds) {
        end = std::max(end, sweepSeconds(second.at));
        if (second.latency.count == 0)
            continue;
        if (median->dataCount() == 0)
            median->addData(0, microsecondsOf(second.latency.median));
        median->addData(sweepSeconds(second.at), microsecondsOf(second.latency.median));
    }
    m_times->xAxis->setRange(0, end > 0 ? end * 1.02 : 1);

    EnumMap<OutlierCause, QCPGraph*> marks;
    for (const OutlierCause cause : valuesOf<OutlierCause>()) {
        const OutlierMark mark = outlierMark(cause, inks);
        marks[cause] = m_times->addGraph();
        marks[cause]->setName(mark.label);
        marks[cause]->setLineStyle(QCPGraph::lsNone);
        marks[cause]->setAdaptiveSampling(false);
        marks[cause]->setScatterStyle({mark.shape, mark.pen, Qt::NoBrush, OutlierMark::size});
    }
    for (const SweepOutlier& outlier : m_result.outliers)
        marks[outlier.cause]->addData(sweepSeconds(outlier.at), microsecondsOf(outlier.roundTrip));
    m_times->replot(QCustomPlot::rpQueuedReplot);
}

} // namespace lt
