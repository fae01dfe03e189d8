#pragma once

#include "plots/margin_comparison.h"

#include <QWidget>

class QCustomPlot;

namespace lt {

/// The FEC histogram and the lanes of two trials, as far as the port has them.
class MarginBars : public QWidget {
    Q_OBJECT

public:
    MarginBars();

    void showComparison(const MarginComparison& comparison);

protected:
    void changeEvent(QEvent* event) override;

private:
    void redraw();

    QCustomPlot* m_plot;
    MarginComparison m_shown;
};

/// The same side by side, for paper, in the painter's font.
void paintMarginBars(QPainter& painter, const QRectF& area, const MarginComparison& comparison);

} // namespace lt
