#pragma once

#include "latency/sweep_result.h"

#include <QWidget>

class QCustomPlot;

namespace lt {

/// A latency sweep: a histogram on logarithmic axes, beside the outliers over time by cause.
class SweepPlots : public QWidget {
    Q_OBJECT

public:
    SweepPlots();

    void showSweep(SweepResult result, std::vector<Nanoseconds> thresholds);

protected:
    void changeEvent(QEvent* event) override;

private:
    void drawHistogram();
    void drawTimes();

    QCustomPlot* m_histogram;
    QCustomPlot* m_times;
    SweepResult m_result;
    std::vector<Nanoseconds> m_thresholds;
};

} // namespace lt
