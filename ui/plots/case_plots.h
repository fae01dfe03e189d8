#pragma once

#include "casefile/case_record.h"

#include <QWidget>

#include <memory>

class QLabel;
class QPushButton;
class QTimer;

namespace lt {

class CaseChart;
class DropStrip;
class MarginBars;

/// A case's readings on one time axis, with the margin's bars or the strip of drops where those show the
/// fault. It keeps the whole case in view until the user zooms or drags; the button "backToLive" then
/// appears.
class CasePlots : public QWidget {
    Q_OBJECT

public:
    CasePlots();
    ~CasePlots() override;

    /// Takes what is new in `record`, or starts over for another case. Cheap enough to call on every event:
    /// drawing waits for a timer.
    void showCase(const CaseRecord& record);

    /// Under this, what it now shows can't be read.
    int leastHeight() const;
    QSize sizeHint() const override;
    QSize minimumSizeHint() const override;

protected:
    void changeEvent(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void showEvent(QShowEvent* event) override;

private:
    void fitBars();
    void followLive();
    void markDirty();
    void redraw();

    std::unique_ptr<CaseChart> m_chart;
    MarginBars* m_bars;
    DropStrip* m_drops;
    QLabel* m_noLatency;
    QPushButton* m_backToLive;
    QTimer* m_redrawTimer; ///< Runs while the plots are out of date.
    bool m_live = true;
};

/// Paints the whole case as vectors, for paper, in the painter's font, which needs a pixel size.
void paintCasePlots(QPainter& painter, const QRectF& area, const CaseRecord& record);

/// Why the plots have no round trips; empty where they have.
QString whyNoLatency(const CaseRecord& record);

} // namespace lt
