#include "plots/case_chart.h"

#include "plots/chart_data.h"
#include "plots/chart_notes.h"

#include <qcustomplot.h>

#include "link/fec_counts.h"
#include "plots/plot_canvas.h"
#include <cmath>

namespace lt {
namespace {

constexpr double shortestWholeView = 60;
constexpr double closestZoom = 10;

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

    m_rates = addLane();
    valueAxis(m_rates)->setScaleType(QCPAxis::stLogarithmic);
    for (QCPAxisRect*& lane : m_errors.values)
        lane = addLane();
    m_latency = addLane();
    valueAxis(m_latency)->setScaleType(QCPAxis::stLogarithmic);

    paintOnLayer(*m_plot, "background",
                 [this](QPainter& painter) { paintChartBackdrop(painter, frame(), m_series); });
    paintOnLayer(*m_plot, "main", [this](QPainter& painter) { paintChartData(painter, frame(), m_series); });
    paintOnLayer(*m_plot, "axes", [this](QPainter& painter) { paintChartNotes(painter, frame(), m_series); });
    QObject::connect(m_plot.get(), &QCustomPlot::afterLayout, [this] {
        fitRateLane();
        fitErrorLanes();
        fitLatencyLane();
    });

    // A finger has no wheel.
    QObject::connect(m_plot.get(), &QCustomPlot::mouseDoubleClick, [this] { steerBy(0, 0.5); });

    arrangeLanes(Focus::Errors);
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
    timeAxis(lane)->setTicker(m_timeTicker);
    QObject::connect(timeAxis(lane), qOverload<const QCPRange&>(&QCPAxis::rangeChanged),
                     [this](const QCPRange& range) {
                         steerTo({range.lower, range.upper});
                     });
    return lane;
}

void CaseChart::arrangeLanes(Focus focus)
{
    // An empty plot of errors gives its room to the margin, and on a loud link a good margin is beside the
    // point.
    const bool withErrors = !m_series.hasMargin() || m_series.mostErrors > 0;
    const bool withRates = m_series.hasMargin() && (!withErrors || focus != Focus::Errors);
    std::vector<QCPAxisRect*> wanted;
    if (withRates)
        wanted.push_back(m_rates);
    if (withErrors)
        wanted.insert(wanted.end(), m_errors.values.begin(), m_errors.values.end());
    if (!m_series.latency.empty() && focus != Focus::HiddenFault)
        wanted.push_back(m_latency);
    if (std::exchange(m_lanesInView, wanted) == wanted)
        return;

    QCPLayoutGrid* layout = m_plot->plotLayout();
    for (QCPAxisRect* lane : m_lanes) {
        if (lane->layout())
            layout->take(lane);
        lane->setVisible(false);
    }
    layout->simplify();
    int row = 0;
    for (QCPAxisRect* lane : wanted) {
        layout->addElement(row, 0, lane);
        layout->setRowStretchFactor(row++, lane == m_rates ? 2 : lane == m_latency ? 1.5 : 1);
        lane->setVisible(true);
        timeAxis(lane)->setTickLabels(lane == wanted.back());
    }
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
        for (QCPAxis* axis : {timeAxis(lane), valueAxis(lane)})
            styleAxis(*axis, m_inks, font);
    }
}

CaseChart::Change CaseChart::catchUp(const CaseRecord& record, Focus focus)
{
    const bool sameCase = m_series.continuedBy(record);
    if (!sameCase)
        m_series = {};
    m_series.catchUp(record);
    arrangeLanes(focus);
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

void CaseChart::fitRateLane()
{
    if (!m_rates->visible())
        return;
    const double limit = m_series.rawRateLimit;
    const double lowest = std::min(m_series.lowestRawRate.value_or(limit / 1e4), limit / 10);
    const int bottom = static_cast<int>(std::floor(std::log10(lowest / 3)));
    const double highest = std::log10(std::max(m_series.highestRawRate, limit));
    // Room above the highest rate for its figure.
    const double top = highest + std::max(1.0, (highest - bottom) / 5);
    valueAxis(m_rates)->setRange(std::pow(10.0, bottom), std::pow(10.0, top));
    std::vector<std::pair<double, QString>> ticks{{limit, QString::fromStdString(errorRateText(limit))},
                                                  {std::pow(10.0, bottom), "0"}};
    for (int exponent = std::min(static_cast<int>(top), -1); exponent > bottom; --exponent)
        ticks.emplace_back(std::pow(10.0, exponent), powerOfTenText(exponent));
    setTicks(m_rates, ticks);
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
    for (const QCPAxisRect* lane : m_lanesInView)
        frame.lanes.emplace_back(lane->rect());
    if (m_rates->visible()) {
        const QCPRange range = valueAxis(m_rates)->range();
        frame.rateLane = m_rates->rect();
        frame.lowestRate = range.lower;
        frame.rateDecades = std::log10(range.upper / range.lower);
    }
    if (m_errors[End::Near]->visible()) {
        frame.errorLanes.emplace();
        for (const End end : valuesOf<End>())
            (*frame.errorLanes)[end] = m_errors[end]->rect();
    }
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

void CaseChart::paint(QPainter& painter, const QRectF& area)
{
    paintOnPaper(painter, area, *m_plot);
}

} // namespace lt
