#include "plots/case_plots.h"

#include "plots/case_chart.h"
#include "plots/shown_text.h"

#include "casefile/trial_results.h"
#include "plots/drop_strip.h"
#include "plots/margin_bars.h"
#include <QEvent>
#include <QGridLayout>
#include <QKeyEvent>
#include <QLabel>
#include <QPainter>
#include <QPushButton>
#include <QTimer>
#include <algorithm>

namespace lt {

CasePlots::CasePlots()
    : m_chart(std::make_unique<CaseChart>(palette(), font())), m_bars(new MarginBars), m_drops(new DropStrip),
      m_noLatency(new QLabel), m_backToLive(new QPushButton(tr("Back to live"))),
      m_redrawTimer(new QTimer(this))
{
    setObjectName("casePlots");
    setAccessibleName(tr("Plots of errors and round trips"));
    setAccessibleDescription(tr("Plus and minus zoom, the arrow keys move, and Home goes back to live."));
    setFocusPolicy(Qt::TabFocus);
    setBackgroundRole(QPalette::Base);
    setAutoFillBackground(true);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
    m_chart->widget()->setObjectName("chart");
    m_chart->widget()->setFocusPolicy(Qt::NoFocus);
    m_noLatency->setObjectName("noLatency");
    m_noLatency->setTextFormat(Qt::PlainText);
    m_noLatency->setWordWrap(true);
    m_noLatency->setMargin(6);
    m_backToLive->setObjectName("backToLive");

    auto* layout = new QGridLayout(this);
    layout->setContentsMargins(2, 4, 2, 2);
    layout->setSpacing(0);
    layout->addWidget(m_chart->widget(), 0, 0);
    layout->addWidget(m_backToLive, 0, 0, Qt::AlignTop | Qt::AlignRight);
    layout->addWidget(m_bars, 0, 1);
    m_bars->setContentsMargins(10, 0, 0, 0);
    layout->addWidget(m_drops, 1, 0, 1, 2);
    layout->addWidget(m_noLatency, 2, 0, 1, 2);
    layout->setColumnStretch(0, 1);
    fitBars();
    m_bars->hide();
    m_drops->hide();
    layout->setRowStretch(0, 1);
    m_backToLive->hide();
    m_noLatency->hide();

    m_redrawTimer->setSingleShot(true);
    m_redrawTimer->setInterval(100);
    connect(m_redrawTimer, &QTimer::timeout, this, &CasePlots::redraw);
    connect(m_backToLive, &QPushButton::clicked, this, &CasePlots::followLive);
    m_chart->onSteered = [this] {
        m_live = false;
        m_backToLive->show();
    };
}

CasePlots::~CasePlots() = default;

void CasePlots::showCase(const CaseRecord& record)
{
    // Only the figures that can show this link's fault get room.
    const bool poor =
        std::ranges::any_of(record.trials, [&](const Trial& each) { return marginIsPoor(record, each); });
    const bool erred = std::ranges::any_of(record.trials, [&](const Trial& each) {
        return !each.start.watch && (each.errors() > errorLimit(record, each) ||
                                     (each.end && each.end->outcome == Outcome::Faulty));
    });
    const auto comparison = marginComparisonOf(record);
    const auto drops = poor || erred ? std::vector<DropRow>() : dropRowsOf(record, Accounts::One);
    const bool hidden = poor || !drops.empty();
    if (m_chart->catchUp(record, hidden ? CaseChart::Focus::HiddenFault : CaseChart::Focus::Errors) ==
        CaseChart::Change::AnotherCase)
        followLive();
    if (comparison)
        m_bars->showComparison(*comparison);
    m_bars->setVisible(comparison.has_value());
    m_drops->showRows(drops);
    m_drops->setHidden(drops.empty());
    m_noLatency->setText(hidden ? QString() : whyNoLatency(record));
    m_noLatency->setHidden(m_noLatency->text().isEmpty());
    markDirty();
}

void CasePlots::fitBars()
{
    m_bars->setFixedWidth(fontMetrics().averageCharWidth() * 40);
}

void CasePlots::followLive()
{
    m_live = true;
    m_backToLive->hide();
    markDirty();
}

int CasePlots::leastHeight() const
{
    const int note = noteHeight(font());
    return (m_bars->isHidden() ? 7 : 10) * note + (m_drops->isHidden() ? 0 : m_drops->minimumHeight() + note);
}

QSize CasePlots::sizeHint() const
{
    return {800, 20 * noteHeight(font())};
}

QSize CasePlots::minimumSizeHint() const
{
    return {360, 11 * noteHeight(font())};
}

void CasePlots::changeEvent(QEvent* event)
{
    if (event->type() == QEvent::PaletteChange || event->type() == QEvent::FontChange) {
        m_chart->setLook(palette(), font());
        fitBars();
        markDirty();
    }
    QWidget::changeEvent(event);
}

void CasePlots::keyPressEvent(QKeyEvent* event)
{
    const int key = event->key();
    if (key == Qt::Key_Plus || key == Qt::Key_Minus)
        m_chart->steerBy(0, key == Qt::Key_Plus ? 0.5 : 2);
    else if (key == Qt::Key_Left || key == Qt::Key_Right)
        m_chart->steerBy(key == Qt::Key_Left ? -0.25 : 0.25, 1);
    else if (key == Qt::Key_Home)
        followLive();
    else
        QWidget::keyPressEvent(event);
}

void CasePlots::paintEvent(QPaintEvent* /*event*/)
{
    if (!hasFocus() || !window()->testAttribute(Qt::WA_KeyboardFocusChange))
        return;
    QPainter painter(this);
    painter.setPen(QPen(palette().color(QPalette::Text), 2, Qt::DashLine));
    painter.drawRect(rect().adjusted(1, 1, -1, -1));
}

void CasePlots::showEvent(QShowEvent* event)
{
    QWidget::showEvent(event);
    redraw();
}

void CasePlots::markDirty()
{
    if (isVisible() && !m_redrawTimer->isActive())
        m_redrawTimer->start();
}

void CasePlots::redraw()
{
    if (m_live)
        m_chart->showAll(0.04);
    m_chart->redraw();
}

void paintCasePlots(QPainter& painter, const QRectF& area, const CaseRecord& record)
{
    CaseChart chart(paperPalette(), painter.font());
    chart.catchUp(record, CaseChart::Focus::Everything);
    chart.showAll(0);
    chart.paint(painter, area);
}

QString whyNoLatency(const CaseRecord& record)
{
    if (std::any_of(record.latency.begin(), record.latency.end(),
                    [](const Timed<LatencySummary>& summary) { return summary.value.count > 0; }))
        return {};
    const QString none = QObject::tr("No round trips timed.");
    if (record.current)
        for (const Ability& ability : record.current->abilities)
            if (ability.measure == Measure::Traffic && !ability.available)
                return none + " " + oneLine(ability.detail);
    return record.verdict ? none : QObject::tr("No round trips timed yet.");
}

} // namespace lt
