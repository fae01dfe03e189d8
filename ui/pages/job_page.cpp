#include "pages/job_page.h"

#include "pages/controls.h"
#include "pages/notice.h"
#include "plots/shown_text.h"

#include <QLabel>
#include <QProgressBar>
#include <QPushButton>

namespace lt {

JobPage::JobPage(const QString& spokenName, const QString& name, const QString& startWords)
    : Page(spokenName, name), m_notice(new Notice("jobNotice")),
      m_activityLine(makeLabel({}, "muted", "jobActivity")),
      m_progress(makeBar(tr("Progress"), "jobProgress")),
      m_cancel(makeButton(tr("Cancel"), "cancelJob", "large")),
      m_start(makeButton(startWords, "startJob", "primary"))
{
    addBackButton();
    footer()->addWidget(m_activityLine, 1);
    footer()->addWidget(m_progress, 1);
    footer()->addWidget(m_cancel);
    footer()->addWidget(m_start);
    connect(m_cancel, &QPushButton::clicked, this, &JobPage::cancel);
    connect(m_start, &QPushButton::clicked, this, &JobPage::start);
    setRunning(false);
}

void JobPage::start()
{
    if (const auto launched = launch(); !launched)
        return m_notice->say(launched.error());
    m_notice->hide();
    setRunning(true);
    m_cancel->setFocus();
}

void JobPage::refresh()
{
    if (!m_running)
        return;
    const SweepStatus status = poll();
    if (status.question)
        m_loginQuestion = status.question;
    m_activity = status.progress;
    showActivity(displayed(m_activity));
    m_progress->setValue(qRound(status.fraction * m_progress->maximum()));
    if (status.state == SweepStatus::State::Failed) {
        m_notice->say(status.problem);
        end(tr("Stopped: the results are incomplete"));
    } else if (status.state == SweepStatus::State::Finished) {
        end(tr("Finished"));
    }
}

void JobPage::showActivity(const QString& text)
{
    m_activityLine->setText(text);
}

void JobPage::answerLogin(std::string answer)
{
    if (std::exchange(m_loginQuestion, std::nullopt))
        passOn(std::move(answer));
}

void JobPage::cancel()
{
    if (m_running)
        end(tr("Cancelled: the results are incomplete"));
}

QStringList JobPage::costsOfLeaving() const
{
    if (!m_running)
        return {};
    return {whatLeavingStops(), tr("To end it and see the results so far, stay and press Cancel.")};
}

void JobPage::end(const QString& activity)
{
    showActivity(activity);
    m_loginQuestion.reset();
    setRunning(false);
    m_start->setFocus();
    wrapUp();
}

void JobPage::setRunning(bool running)
{
    m_running = running;
    m_start->setHidden(running);
    m_cancel->setVisible(running);
    m_progress->setVisible(running);
    m_progress->setValue(0);
}

} // namespace lt
