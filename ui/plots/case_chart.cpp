#include "plots/case_chart.h"

#include "plots/chart_data.h"
#include "plots/chart_notes.h"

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

QString powerOfTenText(int exponent)
{
    const QStringList suffixes{"", "k", "M", "G", "T", "P", "E"};
    return "1" + QString(exponent % 3, '0') + suffixes.value(exponent / 3);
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
    : m_plot(std::make_unique<QCustomPlot>()), m_timeTicker(QSharedPointer<QCPAxisTickerTime>::create()),
      m_inks(palette)
{
    m_timeTicker->setTickCount(7);
    m_plot->plotLayout()->clear();
    m_plot->plotLayout()->setAutoMargins(QCP::msNone);
    m_plot->plotLayout()->setRowSpacing(0);
    m_plot->setInteractions(QCP::iRangeDrag | QCP::iRangeZoom);
    m_plot->layer("overlay")->setMode(QCPLayer::lmLogical); // it is empty, and needs no buffer of its own

    for (QCPAxisRect*& lane : m_errors.values)
        lane = addLane();
    m_latency = addLane();
    valueAxis(m_latency)->setScaleType(QCPAxis::stLogarithmic);

    new PaintedLayer(m_plot.get(), "background",
                     [this](QPainter& painter) { paintChartBackdrop(painter, frame(), m_series); });
    new PaintedLayer(m_plot.get(), "main",
                     [this](QPainter& painter) { paintChartData(painter, frame(), m_series); });
    new PaintedLayer(m_plot.get(), "axes",
                     [this](QPainter& painter) { paintChartNotes(painter, frame(), m_series); });
    QObject::connect(m_plot.get(), &QCustomPlot::afterLayout, [this] {
        fitErrorLanes();
        fitLatencyLane();
    });

    // A finger has no wheel.
    QObject::connect(m_plot.get(), &QCustomPlot::mouseDoubleClick, [this] { steerBy(0, 0.5); });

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
    timeAxis(lane)->setTicker(m_timeTicker);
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
    if (withLatency && !m_latency->layout()) {
        layout->addElement(layout->rowCount(), 0, m_latency);
        layout->setRowStretchFactor(layout->rowCount() - 1, 1.5);
    } else if (!withLatency && m_latency->layout()) {
        layout->take(m_latency);
        layout->simplify();
    }
    m_latency->setVisible(withLatency);
    timeAxis(m_errors[End::Near])->setTickLabels(false);
    timeAxis(m_errors[End::Far])->setTickLabels(!withLatency);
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
}

CaseChart::Change CaseChart::catchUp(const CaseRecord& record)
{
    const bool sameCase = m_series.continuedBy(record);
    if (!sameCase)
        m_series = {};
    m_series.catchUp(record);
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
    const bool hours = span.to > longestInMinutes;
    m_timeTicker->setTimeFormat(hours ? "%h:%m:%s" : "%m:%s");
    m_timeTicker->setFieldWidth(QCPAxisTickerTime::tuHours, 1);
    m_timeTicker->setFieldWidth(QCPAxisTickerTime::tuMinutes, hours ? 2 : 1);
    for (QCPAxisRect* lane : m_lanes) {
        const QSignalBlocker notSteered(timeAxis(lane));
        timeAxis(lane)->setRange(span.from, span.to);
    }
}

void CaseChart::steerBy(double shift, double stretch)
{
    const double length = m_shown.to - m_shown.from;
    const double middle = m_shown.from + length * (0.5 + shift);
    steerTo({middle - length * stretch / 2, middle + length * stretch / 2});
    redraw();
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
        ticks.emplace_back(barHeight(std::pow(10.0, exponent)), powerOfTenText(exponent));

    for (const End end : valuesOf<End>()) {
        valueAxis(m_errors[end])->setRange(0, barHeight(std::pow(10.0, topExponent)));
        setTicks(m_errors[end], m_series.ends[end].measured.empty() ? decltype(ticks){} : ticks);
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
    valueAxis(m_latency)->setRange(lowest / 2.5, highest * 2.5);
    if (m_latency->visible())
        setTicks(m_latency, ticks);
}

ChartFrame CaseChart::frame() const
{
    ChartFrame frame{.whole = m_plot->viewport(), .shown = m_shown, .inks = m_inks, .font = m_font};
    for (const End end : valuesOf<End>())
        frame.errorLanes[end] = m_errors[end]->rect();
    frame.errorsHeight = valueAxis(m_errors[End::Near])->range().upper;
    if (m_latency->visible()) {
        const QCPRange range = valueAxis(m_latency)->range();
        frame.latencyLane = m_latency->rect();
        frame.fastest = range.lower;
        frame.decades = std::log10(range.upper / range.lower);
    }
    return frame;
}

void CaseChart::redraw()
{
    // The window may be on another screen by now.
    m_plot->setBufferDevicePixelRatio(m_plot->devicePixelRatio());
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
