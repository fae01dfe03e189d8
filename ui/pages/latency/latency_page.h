#pragma once

#include "casefile/events.h"
#include "pages/job_page.h"

namespace lt {

class SweepForm;
class SweepPlots;
class SweepTable;

/// A latency sweep between two nodes: what to measure, and the results as they come.
class LatencyPage : public JobPage {
    Q_OBJECT

public:
    LatencyPage(const Target& target, const Settings& settings);

private:
    Result<> launch() override;
    SweepStatus poll() override;
    void passOn(std::string loginAnswer) override;
    void wrapUp() override;
    QString whatLeavingStops() const override;
    void showResult(const SweepResult& result);

    bool m_mayUseProbe;
    TrafficClass m_trafficClass;
    std::vector<Nanoseconds> m_thresholds;
    std::unique_ptr<Sweep> m_sweep;

    SweepForm* m_form;
    Notice* m_warnings;
    QLabel* m_headline;
    QLabel* m_path;
    SweepTable* m_table;
    SweepPlots* m_plots;
    QLabel* m_explanation;
};

} // namespace lt
