#include "plots/margin_bars.h"

#include "plots/chart_frame.h"
#include "plots/plot_canvas.h"
#include "plots/shown_text.h"

#include <qcustomplot.h>

#include <cmath>
#include <span>

namespace lt {
namespace {

/// Builds the bar charts on a plot, in place of what it held.
class BarCharts {
public:
    BarCharts(QCustomPlot& plot, const MarginComparison& comparison, const QPalette& palette,
              const QFont& font)
        : m_plot(plot), m_comparison(comparison), m_inks(palette), m_font(font)
    {
    }

    void build(Qt::Orientation orientation)
    {
        m_plot.clearPlottables();
        m_plot.clearItems();
        m_plot.plotLayout()->clear();
        m_plot.plotLayout()->setRowSpacing(0);
        m_plot.setAutoAddPlottableToLegend(false);
        m_plot.setBackground(m_inks.paper);
        m_grid = new QCPLayoutGrid;
        m_grid->setRowSpacing(0);
        m_stacked = orientation == Qt::Vertical;
        m_plot.plotLayout()->addElement(1, 0, m_grid);
        if (m_comparison.hasHistogram())
            addHistogram();
        // On screen, a fault in the tail needs the whole height.
        if (m_comparison.laneCount > 0 && !(m_stacked && m_comparison.onlyTailIsPoor))
            addLanes();
        addKey();
    }

private:
    using Counts = std::function<std::span<const double>(const FecCounts&)>;

    void addHistogram()
    {
        const int most = m_comparison.repairable;
        QCPAxisRect* chart = addChart(
            MarginBars::tr("Blocks a second, by repairs needed"), 1,
            [most](const FecCounts& counts) { return std::span(counts.histogram).subspan(1, most); }, 1.6);
        QCPAxis* across = chart->axis(QCPAxis::atBottom);
        across->setRange(0.4, most + 0.9);
        setLabels(*across,
                  {1, (tailFrom(most) + 1) / 2, tailFrom(most), (tailFrom(most) + most + 1) / 2, most});

        auto* tail = new QCPItemRect(&m_plot);
        place(*tail, *chart, {{tailFrom(most) - 0.5, 0}, {most + 0.5, 1}});
        tail->setLayer("background");
        tail->setPen(Qt::NoPen);
        tail->setBrush(m_inks.tint(m_inks.alarm, 0.09F));
        auto* limit = new QCPItemLine(&m_plot);
        place(*limit, *chart, {{most + 0.5, 0}, {most + 0.5, 1}});
        limit->setPen(limitPen(m_inks));
        auto* words = new QCPItemText(&m_plot);
        place(*words, *chart, {{most + 0.3, 0}});
        words->setPositionAlignment(Qt::AlignRight | Qt::AlignTop);
        words->setText(MarginBars::tr("code's limit →"));
        words->setFont(m_font);
        words->setColor(m_inks.text);
    }

    void addLanes()
    {
        const int count = m_comparison.laneCount;
        QCPAxisRect* chart = addChart(
            MarginBars::tr("Corrected bits a second, by lane"), 0,
            [count](const FecCounts& counts) { return std::span(counts.lanes).first(count); }, 1);
        QCPAxis* across = chart->axis(QCPAxis::atBottom);
        across->setRange(-0.6, count - 0.4);
        setLabels(*across, {0, 1, 2, 3, 4, 5, 6, 7});
    }

    /// `first` is the number of the first count.
    QCPAxisRect* addChart(const QString& title, int first, const Counts& countsIn, double share)
    {
        auto* heading = new QCPTextElement(&m_plot, title, m_font);
        heading->setTextColor(m_inks.text);
        heading->setTextFlags(Qt::AlignLeft | Qt::AlignVCenter);
        heading->setMinimumSize(1, 0); // a long one must not push the bars out of view
        auto* chart = new QCPAxisRect(&m_plot);
        chart->setAutoMargins(QCP::msNone);
        chart->setMargins({QFontMetrics(m_font).horizontalAdvance("100M") + 10, 6, 4, noteHeight(m_font)});
        chart->setMinimumSize(20, 10);
        const int row = m_stacked ? 2 * m_charts : 0;
        const int column = m_stacked ? 0 : m_charts;
        ++m_charts;
        m_grid->addElement(row, column, heading);
        m_grid->addElement(row + 1, column, chart);
        m_stacked ? m_grid->setRowStretchFactor(row + 1, std::sqrt(share))
                  : m_grid->setColumnStretchFactor(column, share);

        QCPAxis* across = chart->axis(QCPAxis::atBottom);
        QCPAxis* up = chart->axis(QCPAxis::atLeft);
        styleAxis(*across, m_inks, m_font);
        styleAxis(*up, m_inks, m_font);
        across->grid()->setVisible(false);
        const double floor = scaleTo(*up, countsIn);
        const double width = 0.8 / static_cast<double>(m_comparison.trials.size());
        double offset = first - 0.4 + width / 2;
        for (const TrialMargin& trial : m_comparison.trials) {
            QCPBars* bars = addBars(across, up, trial);
            bars->setWidth(width);
            bars->setBaseValue(floor);
            double at = offset;
            for (const double count : countsIn(trial.perSecond)) {
                if (count > 0)
                    bars->addData(at, count - floor);
                at += 1;
            }
            offset += width;
        }
        return chart;
    }

    /// The worse trial is solid and the better one hollow, so that they differ by more than colour.
    QCPBars* addBars(QCPAxis* across, QCPAxis* up, const TrialMargin& trial) const
    {
        const QColor ink = trial.poor ? m_inks.alarm : m_inks.good;
        auto* bars = new QCPBars(across, up);
        bars->setName(QString::number(trial.number) + " " + shortenedTo(18, oneLine(trial.name)));
        bars->setPen(QPen(ink, 1));
        bars->setBrush(&trial == &m_comparison.trials.front() ? ink : m_inks.tint(ink, 0.12F));
        bars->setAntialiased(false);
        return bars;
    }

    /// Makes the axis logarithmic, with three labels or so, and returns its lowest value.
    double scaleTo(QCPAxis& axis, const Counts& countsIn) const
    {
        std::optional<QCPRange> range;
        for (const TrialMargin& trial : m_comparison.trials)
            for (const double count : countsIn(trial.perSecond))
                if (count > 0)
                    range = range.value_or(QCPRange(count, count)).expanded(QCPRange(count, count));
        const auto bottom = static_cast<int>(std::floor(std::log10(range ? range->lower : 1))) - 1;
        const auto top = static_cast<int>(std::ceil(std::log10(range ? range->upper : 1)));
        const int step = (top - bottom) / 3 + 1;
        const auto ticker = QSharedPointer<QCPAxisTickerText>::create();
        for (int exponent = bottom; exponent < top + step; ++exponent)
            if (exponent % step == 0)
                ticker->addTick(std::pow(10.0, exponent), powerOfTenText(exponent));
        axis.setScaleType(QCPAxis::stLogarithmic);
        axis.setTicker(ticker);
        axis.setRange(std::pow(10.0, bottom), std::pow(10.0, top + (top - bottom) / 8.0));
        return axis.range().lower;
    }

    static void setLabels(QCPAxis& axis, std::initializer_list<int> numbers)
    {
        const auto ticker = QSharedPointer<QCPAxisTickerText>::create();
        for (const int number : numbers)
            ticker->addTick(number, QString::number(number));
        axis.setTicker(ticker);
        axis.setTickLabelPadding(2);
    }

    /// Each point is a value across, and a share of the chart's height from its top.
    static void place(QCPAbstractItem& item, QCPAxisRect& chart, const QList<QPointF>& points)
    {
        item.setClipAxisRect(&chart);
        for (qsizetype index = 0; index < points.size(); ++index) {
            QCPItemPosition* position = item.positions().at(index);
            position->setAxes(chart.axis(QCPAxis::atBottom), chart.axis(QCPAxis::atLeft));
            position->setAxisRect(&chart);
            position->setTypeY(QCPItemPosition::ptAxisRectRatio);
            position->setCoords(points[index]);
        }
    }

    void addKey()
    {
        auto* key = new QCPLegend;
        m_plot.plotLayout()->addElement(0, 0, key);
        m_plot.plotLayout()->setRowStretchFactor(0, 0.001);
        key->setLayer("legend");
        key->setBorderPen(Qt::NoPen);
        key->setBrush(Qt::NoBrush);
        key->setFont(m_font);
        key->setTextColor(m_inks.text);
        key->setIconSize(14, 14);
        key->setIconTextPadding(4);
        key->setMargins({2, 2, 2, 2});
        key->setRowSpacing(0);
        key->setMinimumSize(1, 0);
        QFont bold = m_font;
        bold.setBold(true);
        auto* end = new QCPTextElement(
            &m_plot, MarginBars::tr("At %1").arg(shortenedTo(16, oneLine(m_comparison.endName))), bold);
        end->setTextColor(m_inks.text);
        end->setTextFlags(Qt::AlignLeft | Qt::AlignVCenter);
        end->setMargins({});
        key->addElement(0, 0, end);
        for (int index = 0;
             index < std::min<int>(m_plot.plottableCount(), static_cast<int>(m_comparison.trials.size()));
             ++index)
            key->addElement(m_stacked ? index : 0, m_stacked ? 1 : index + 1,
                            new QCPPlottableLegendItem(key, m_plot.plottable(index)));
        for (int column = 0; column + 1 < key->columnCount(); ++column)
            key->setColumnStretchFactor(column, 0.001);
    }

    QCustomPlot& m_plot;
    const MarginComparison& m_comparison;
    Inks m_inks;
    QFont m_font;
    QCPLayoutGrid* m_grid = nullptr;
    bool m_stacked = false;
    int m_charts = 0;
};

} // namespace

MarginBars::MarginBars() : m_plot(new QCustomPlot)
{
    setObjectName("marginBars");
    setAccessibleName(tr("Error correction before and after: the histogram and the lanes"));
    m_plot->setFocusPolicy(Qt::NoFocus);
    m_plot->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins({});
    row->addWidget(m_plot);
}

void MarginBars::showComparison(const MarginComparison& comparison)
{
    if (std::exchange(m_shown, comparison) != comparison)
        redraw();
}

void MarginBars::changeEvent(QEvent* event)
{
    if (event->type() == QEvent::PaletteChange || event->type() == QEvent::FontChange)
        redraw();
    QWidget::changeEvent(event);
}

void MarginBars::redraw()
{
    if (m_shown.trials.empty())
        return;
    BarCharts(*m_plot, m_shown, palette(), font()).build(Qt::Vertical);
    m_plot->setBufferDevicePixelRatio(m_plot->devicePixelRatio());
    m_plot->replot(QCustomPlot::rpQueuedReplot);
}

void paintMarginBars(QPainter& painter, const QRectF& area, const MarginComparison& comparison)
{
    QCustomPlot plot;
    BarCharts(plot, comparison, paperPalette(), painter.font()).build(Qt::Horizontal);
    paintOnPaper(painter, area, plot);
}

} // namespace lt
