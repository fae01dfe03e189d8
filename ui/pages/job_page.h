#pragma once

#include "latency/sweep.h"
#include "pages/page.h"

class QLabel;
class QProgressBar;
class QPushButton;

namespace lt {

class Notice;

/// A page that runs one job on the nodes at a time. Its footer starts, shows and cancels that.
class JobPage : public Page {
    Q_OBJECT

public:
    void refresh() override;

    const std::string& activity() const { return m_activity; }
    /// Waits for answerLogin().
    const std::optional<news::LoginQuestion>& loginQuestion() const { return m_loginQuestion; }
    void answerLogin(std::string answer);
    /// Ends the job, and leaves in view what it has found.
    void cancel();
    /// As sentences; empty unless the job is running.
    QStringList costsOfLeaving() const;
    Notice& notice() const { return *m_notice; }

protected:
    JobPage(const QString& spokenName, const QString& name, const QString& startWords);

    void start();
    QPushButton* startButton() const { return m_start; }
    void showActivity(const QString& text);

private:
    /// Makes the job, or says what is wrong with the form.
    virtual Result<> launch() = 0;
    /// Also shows what has come in.
    virtual SweepStatus poll() = 0;
    virtual void passOn(std::string loginAnswer) = 0;
    /// Shows the job's last result, and destroys it.
    virtual void wrapUp() = 0;
    virtual QString whatLeavingStops() const = 0;

    void end(const QString& activity);
    void setRunning(bool running);

    bool m_running = false;
    std::string m_activity;
    std::optional<news::LoginQuestion> m_loginQuestion;
    Notice* m_notice;
    QLabel* m_activityLine;
    QProgressBar* m_progress;
    QPushButton* m_cancel;
    QPushButton* m_start;
};

} // namespace lt
