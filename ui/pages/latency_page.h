#pragma once

#include "casefile/events.h"
#include "latency/sweep.h"
#include "pages/page.h"

class QLabel;
class QProgressBar;
class QPushButton;

namespace lt {

class Notice;
class SweepForm;
class SweepPlots;
class SweepTable;

/// A latency sweep between two nodes: what to measure, and the results as they come.
class LatencyPage : public Page {
    Q_OBJECT

public:
    LatencyPage(const Target& target, const std::vector<Nanoseconds>& thresholds);

    void refresh() override;

    const SweepStatus& status() const { return m_status; }
    /// Waits for answerLogin().
    const std::optional<news::LoginQuestion>& loginQuestion() const { return m_loginQuestion; }
    void answerLogin(std::string answer);
    /// Ends the sweep, and leaves in view what it has measured.
    void cancel();

signals:
    void finished();

private:
    void start();
    void endSweep();
    void showResult(const SweepResult& result);
    void showRunning();

    std::string m_sshConfig;
    std::vector<Nanoseconds> m_thresholds;
    std::unique_ptr<Sweep> m_sweep;
    SweepStatus m_status;
    std::optional<news::LoginQuestion> m_loginQuestion;

    SweepForm* m_form;
    Notice* m_problem;
    Notice* m_warnings;
    QLabel* m_headline;
    QLabel* m_path;
    SweepTable* m_table;
    SweepPlots* m_plots;
    QLabel* m_explanation;
    QLabel* m_activity;
    QProgressBar* m_progress;
    QPushButton* m_cancel;
    QPushButton* m_start;
};

} // namespace lt
