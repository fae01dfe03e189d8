#include "plots/case_chart.h"

#include "plots/outlier_marks.h"

#include <qcustomplot.h>

#include <cmath>

namespace lt {
namespace {

constexpr double shortestWholeView = 60;
constexpr double closestZoom = 10;

/// Lets plain QPainter code draw on one of the plot's layers.
class PaintedLayer : public QCPLayerable {
public:
    PaintedLayer(QCustomPlot* plot, const QString& layerName, std::function<void(QPainter&)> paint)
        : QCPLayerable(plot, layerName), m_paint(std::move(paint))
    {
    }

protected:
    void applyDefaultAntialiasingHint(QCPPainter* painter) const override { painter->setAntialiasing(false); }
    void draw(QCPPainter* painter) override { m_paint(*painter); }

private:
    std::function<void(QPainter&)> m_paint;
};

// A log scale with room for zero: one error stands as far above none as ten stand above one.
double barHeight(double errors)
{
    return 1 + std::log10(errors);
}

QString powerOfTenText(int exponent)
{
    const QStringList suffixes{"", "k", "M", "G", "T", "P", "E"};
    return "1" + QString(exponent % 3, '0') + suffixes.value(exponent / 3);
}

void appendNew(QCPGraph* graph, const PlotPoints& points, double (*scaled)(double) = nullptr)
{
    for (auto index = static_cast<std::size_t>(graph->dataCount()); index < points.size(); ++index)
        graph->addData(points[index].at, scaled ? scaled(points[index].value) : points[index].value);
}

QCPAxis* timeAxis(const QCPAxisRect* lane)
{
    return lane->axis(QCPAxis::atBottom);
}

QCPAxis* valueAxis(const QCPAxisRect* lane)
{
    return lane->axis(QCPAxis::atLeft);
}

/// Labels the values in the order given, leaving out any that would touch an earlier one.
void setTicks(QCPAxisRect* lane, const std::vector<std::pair<double, QString>>& wanted)
{
    QCPAxis* axis = valueAxis(lane);
    const double room = QFontMetricsF(axis->tickLabelFont()).height() * 0.9;
    QMap<double, QString> ticks;
    for (const auto& [value, label] : wanted) {
        const auto touches = [&, y = axis->coordToPixel(value)](double other) {
            return std::abs(axis->coordToPixel(other) - y) < room;
        };
        if (axis->range().contains(value) && std::none_of(ticks.keyBegin(), ticks.keyEnd(), touches))
            ticks.insert(value, label);
    }
    const auto ticker = QSharedPointer<QCPAxisTickerText>::create();
    ticker->setTicks(ticks);
    axis->setTicker(ticker);
    lane->update(QCPLayoutElement::upPreparation);
}

} // namespace

CaseChart::CaseChart(const QPalette& palette, const QFont& font)
    : m_plot(std::make_unique<QCustomPlot>()), m_inks(palette)
{
    m_plot->plotLayout()->clear();
    m_plot->plotLayout()->setAutoMargins(QCP::msNone);
    m_plot->plotLayout()->setRowSpacing(0);
    m_plot->setInteractions(QCP::iRangeDrag | QCP::iRangeZoom);
    // Without it, a line wider than a pixel takes a hundred times as long.
    m_plot->setPlottingHint(QCP::phFastPolylines);

    const auto addGraph = [this](QCPAxisRect* lane, QCPGraph::LineStyle style) {
        QCPGraph* graph = m_plot->addGraph(timeAxis(lane), valueAxis(lane));
        graph->setLineStyle(style);
        graph->setAntialiased(style != QCPGraph::lsImpulse);
        return graph;
    };
    for (ErrorLane& lane : m_errors.values) {
        QCPAxisRect* rect = addLane();
        lane = {rect, addGraph(rect, QCPGraph::lsImpulse), addGraph(rect, QCPGraph::lsImpulse)};
    }
    QCPAxisRect* rect = addLane();
    valueAxis(rect)->setScaleType(QCPAxis::stLogarithmic);
    m_latency = {rect,
                 addGraph(rect, QCPGraph::lsNone),
                 addGraph(rect, QCPGraph::lsLine),
                 addGraph(rect, QCPGraph::lsLine),
                 addGraph(rect, QCPGraph::lsLine),
                 addGraph(rect, QCPGraph::lsLine)};
    for (QCPGraph*& marks : m_latency.outliers.values)
        marks = addGraph(rect, QCPGraph::lsNone);

    new PaintedLayer(m_plot.get(), "background",
                     [this](QPainter& painter) { paintChartBackdrop(painter, frame(), m_series); });
    new PaintedLayer(m_plot.get(), "axes",
                     [this](QPainter& painter) { paintChartNotes(painter, frame(), m_series); });
    QObject::connect(m_plot.get(), &QCustomPlot::afterLayout, [this] {
        fitErrorLanes();
        fitLatencyLane();
    });

    arrangeLanes();
    setLook(palette, font);
    showAll(0);
}

CaseChart::~CaseChart() = default;

QWidget* CaseChart::widget() const
{
    return m_plot.get();
}

QCPAxisRect* CaseChart::addLane()
{
    auto* lane = new QCPAxisRect(m_plot.get());
    m_plot->plotLayout()->addElement(static_cast<int>(m_lanes.size()), 0, lane);
    m_lanes.push_back(lane);
    lane->setAutoMargins(QCP::msNone);
    lane->setMinimumSize(50, 20);
    lane->setRangeDrag(Qt::Horizontal);
    lane->setRangeZoom(Qt::Horizontal);
    for (QCPAxis* axis : {timeAxis(lane), valueAxis(lane)}) {
        // An axis line would read as a row of zeros.
        axis->setBasePen(Qt::NoPen);
        axis->setSubTicks(false);
        axis->setTickLength(0, 0);
        axis->setTickPen(QPen(Qt::transparent));
        axis->grid()->setLayer("grid");
        axis->grid()->setZeroLinePen(Qt::NoPen);
    }
    const auto ticker = QSharedPointer<QCPAxisTickerTime>::create();
    ticker->setTimeFormat("%m:%s");
    ticker->setFieldWidth(QCPAxisTickerTime::tuMinutes, 1);
    ticker->setTickCount(7);
    timeAxis(lane)->setTicker(ticker);
    QObject::connect(timeAxis(lane), qOverload<const QCPRange&>(&QCPAxis::rangeChanged),
                     [this](const QCPRange& range) {
                         steerTo({range.lower, range.upper});
                     });
    return lane;
}

void CaseChart::arrangeLanes()
{
    QCPLayoutGrid* layout = m_plot->plotLayout();
    const bool withLatency = !m_series.latency.empty();
    if (withLatency && !m_latency.rect->layout()) {
        layout->addElement(layout->rowCount(), 0, m_latency.rect);
        layout->setRowStretchFactor(layout->rowCount() - 1, 1.5);
    } else if (!withLatency && m_latency.rect->layout()) {
        layout->take(m_latency.rect);
        layout->simplify();
    }
    m_latency.rect->setVisible(withLatency);
    timeAxis(m_errors[End::Near].rect)->setTickLabels(false);
    timeAxis(m_errors[End::Far].rect)->setTickLabels(!withLatency);
}

void CaseChart::setLook(const QPalette& palette, const QFont& font)
{
    m_inks = Inks(palette);
    m_font = font;
    m_plot->setBackground(m_inks.paper);
    const int note = noteHeight(font);
    const QFontMetrics metrics(font);
    m_plot->plotLayout()->setMargins({0, note, 0, 2 * note + 2});
    for (QCPAxisRect* lane : m_lanes) {
        lane->setMargins({metrics.horizontalAdvance("100 ms") + 12, note + 4, note, 0});
        for (QCPAxis* axis : {timeAxis(lane), valueAxis(lane)}) {
            axis->setTickLabelFont(font);
            axis->setTickLabelColor(m_inks.grey(0.75F));
            axis->grid()->setPen(QPen(m_inks.grey(0.14F), 0.6));
        }
    }
    m_latency.inHandling->setScatterStyle({QCPScatterStyle::ssDisc, handlingInk(m_inks), 2});
    m_latency.worst->setPen(QPen(worstInk(m_inks), 1));
    m_latency.median->setPen(QPen(m_inks.text, 2));
    m_latency.worstUnderLoad->setPen(underLoadPen(m_inks, 1));
    m_latency.medianUnderLoad->setPen(underLoadPen(m_inks, 2));
    for (const OutlierCause cause : valuesOf<OutlierCause>()) {
        const OutlierMark mark = outlierMark(cause, m_inks);
        m_latency.outliers[cause]->setScatterStyle({mark.shape, mark.pen, Qt::NoBrush, OutlierMark::size});
    }
}

CaseChart::Change CaseChart::catchUp(const CaseRecord& record)
{
    const bool sameCase = m_series.continuedBy(record);
    if (!sameCase) {
        m_series = {};
        for (int index = 0; index < m_plot->graphCount(); ++index)
            m_plot->graph(index)->data()->clear();
    }
    m_series.catchUp(record);
    for (const End end : valuesOf<End>()) {
        appendNew(m_errors[end].inTrials, m_series.ends[end].inTrials, barHeight);
        appendNew(m_errors[end].inHandling, m_series.ends[end].inHandling, barHeight);
    }
    appendNew(m_latency.inHandling, m_series.latency.worstInHandling);
    appendNew(m_latency.worst, m_series.latency.worst);
    appendNew(m_latency.median, m_series.latency.median);
    appendNew(m_latency.worstUnderLoad, m_series.latency.worstUnderLoad);
    appendNew(m_latency.medianUnderLoad, m_series.latency.medianUnderLoad);
    for (const OutlierCause cause : valuesOf<OutlierCause>())
        appendNew(m_latency.outliers[cause], m_series.latency.outliers[cause]);
    arrangeLanes();
    return sameCase ? Change::SameCase : Change::AnotherCase;
}

void CaseChart::showAll(double spare)
{
    showTimes({0, std::max(shortestWholeView, m_series.now * (1 + spare))});
}

void CaseChart::showTimes(TimeSpan span)
{
    m_shown = span;
    for (QCPAxisRect* lane : m_lanes) {
        const QSignalBlocker notSteered(timeAxis(lane));
        timeAxis(lane)->setRange(span.from, span.to);
    }
}

void CaseChart::steerTo(TimeSpan wanted)
{
    const double end = std::max(shortestWholeView, m_series.now * 1.25);
    const double length = std::clamp(wanted.to - wanted.from, closestZoom, end);
    const double from = std::clamp((wanted.from + wanted.to - length) / 2, 0.0, end - length);
    showTimes({from, from + length});
    if (onSteered)
        onSteered();
}

// Both ends share one scale, so that they compare at a glance.
void CaseChart::fitErrorLanes()
{
    const int topExponent = static_cast<int>(std::ceil(std::log10(std::max(m_series.mostErrors, 10.0))));
    std::vector<std::pair<double, QString>> ticks{{0, "0"}};
    for (int exponent = topExponent; exponent >= 0; --exponent)
        ticks.emplace_back(exponent + 1, powerOfTenText(exponent));

    for (const End end : valuesOf<End>()) {
        const ErrorLane& lane = m_errors[end];
        valueAxis(lane.rect)->setRange(0, topExponent + 1);
        setTicks(lane.rect, m_series.ends[end].measured.empty() ? decltype(ticks){} : ticks);
        const double secondWidth = lane.rect->width() / (m_shown.to - m_shown.from);
        const double barWidth = secondWidth > 5 ? secondWidth * 0.8 : std::max(secondWidth, 1.5);
        lane.inTrials->setPen(QPen(m_inks.ends[end], barWidth));
        lane.inHandling->setPen(QPen(handlingInk(m_inks), barWidth));
    }
}

void CaseChart::fitLatencyLane()
{
    double lowest = m_series.fastestMedian.value_or(2);
    double highest = std::max(m_series.slowestRoundTrip, lowest * 10);
    std::vector<std::pair<double, QString>> ticks;
    const auto addTick = [&](Nanoseconds time) {
        ticks.emplace_back(microsecondsOf(time), QString::fromStdString(latencyText(time)));
    };
    for (const Nanoseconds threshold : m_series.latency.thresholds) {
        lowest = std::min(lowest, microsecondsOf(threshold));
        highest = std::max(highest, microsecondsOf(threshold));
        addTick(threshold);
    }
    for (Nanoseconds decade(100); decade <= Seconds(100); decade *= 10)
        addTick(decade);
    valueAxis(m_latency.rect)->setRange(lowest / 2.5, highest * 2.5);
    if (m_latency.rect->visible())
        setTicks(m_latency.rect, ticks);
}

ChartFrame CaseChart::frame() const
{
    ChartFrame frame{.whole = m_plot->viewport(), .shown = m_shown, .inks = m_inks, .font = m_font};
    for (const End end : valuesOf<End>())
        frame.errorLanes[end] = m_errors[end].rect->rect();
    if (m_latency.rect->visible()) {
        frame.latencyLane = m_latency.rect->rect();
        for (const Nanoseconds threshold : m_series.latency.thresholds)
            frame.thresholdYs.push_back(valueAxis(m_latency.rect)->coordToPixel(microsecondsOf(threshold)));
    }
    return frame;
}

void CaseChart::redraw()
{
    m_plot->replot();
}

QPicture CaseChart::picture(QSize size)
{
    QPicture picture;
    QCPPainter painter(&picture);
    painter.setModes(QCPPainter::pmVectorized | QCPPainter::pmNonCosmetic);
    m_plot->toPainter(&painter, size.width(), size.height());
    painter.end();
    return picture;
}

} // namespace lt
