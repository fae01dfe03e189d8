#include "pages/latency_page.h"

#include "base/text.h"
#include "pages/controls.h"
#include "pages/notice.h"
#include "pages/sweep_form.h"
#include "pages/sweep_table.h"
#include "plots/sweep_plots.h"

#include <QLabel>
#include <QProgressBar>
#include <QPushButton>

namespace lt {

LatencyPage::LatencyPage(const Target& target, const std::vector<Nanoseconds>& thresholds)
    : Page(tr("Latency"), "latencyPage"), m_sshConfig(target.sshConfig), m_thresholds(thresholds),
      m_form(new SweepForm(target, thresholds)), m_problem(new Notice("sweepProblem")),
      m_warnings(new Notice("sweepWarnings")), m_headline(makeLabel({}, "heading", "sweepHeadline")),
      m_path(makeLabel({}, "small", "sweepPath")), m_table(new SweepTable), m_plots(new SweepPlots),
      m_explanation(makeLabel({}, "", "sweepExplanation")),
      m_activity(makeLabel({}, "muted", "sweepActivity")),
      m_progress(makeBar(tr("Progress of the sweep"), "sweepProgress")),
      m_cancel(makeButton(tr("Cancel"), "cancelSweep", "large")),
      m_start(makeButton(tr("Measure"), "startSweep", "primary"))
{
    auto* asking = new QVBoxLayout;
    asking->addWidget(makeCaption(tr("Latency"), "title"));
    asking->addWidget(m_form, 1);
    m_form->setFixedWidth(310);
    auto* results = new QVBoxLayout;
    results->addWidget(m_problem);
    results->addWidget(m_warnings);
    auto* columns = new QHBoxLayout;
    columns->setSpacing(18);
    columns->addLayout(asking);
    columns->addLayout(results, 1);
    results->setSpacing(8);
    body()->addLayout(columns);
    QBoxLayout* card = addCard(results, {}, 1);
    card->setSpacing(4);
    card->addWidget(m_headline);
    card->addWidget(m_path);
    card->addWidget(m_table);
    card->addWidget(m_plots, 1);
    card->addWidget(m_explanation);

    auto* back = makeButton(tr("Back"), "leaveLatency", "large");
    footer()->addWidget(back);
    footer()->addWidget(m_activity, 1);
    footer()->addWidget(m_progress, 1);
    footer()->addWidget(m_cancel);
    footer()->addWidget(m_start);
    connect(back, &QPushButton::clicked, this, &LatencyPage::finished);
    connect(m_cancel, &QPushButton::clicked, this, &LatencyPage::cancel);
    connect(m_start, &QPushButton::clicked, this, &LatencyPage::start);
    connect(m_form, &SweepForm::submitted, this, &LatencyPage::start);
    setFocusProxy(m_form);
    showResult({});
    showRunning();
}

void LatencyPage::start()
{
    const auto request = m_form->request();
    if (!request)
        return m_problem->say(request.error());
    m_problem->hide();
    m_thresholds = request->thresholds;
    m_sweep = startSweep({m_form->host(), m_form->peer(), m_sshConfig}, *request);
    showResult({});
    showRunning();
    m_cancel->setFocus();
}

void LatencyPage::refresh()
{
    if (!m_sweep)
        return;
    m_status = m_sweep->poll();
    if (m_status.question)
        m_loginQuestion = m_status.question;
    m_activity->setText(displayed(m_status.progress));
    m_progress->setValue(qRound(m_status.fraction * m_progress->maximum()));
    if (m_status.state == SweepStatus::State::Running) {
        if (m_status.grew)
            showResult(m_sweep->result());
        return;
    }
    const bool failed = m_status.state == SweepStatus::State::Failed;
    if (failed)
        m_problem->say(m_status.problem);
    m_activity->setText(failed ? tr("Stopped") : tr("Finished"));
    endSweep();
}

void LatencyPage::answerLogin(std::string answer)
{
    if (std::exchange(m_loginQuestion, std::nullopt))
        m_sweep->answerLogin(std::move(answer));
}

void LatencyPage::cancel()
{
    if (!m_sweep)
        return;
    m_activity->setText(tr("Cancelled"));
    endSweep();
}

void LatencyPage::endSweep()
{
    showResult(m_sweep->result());
    m_sweep.reset();
    m_loginQuestion.reset();
    showRunning();
    m_start->setFocus();
}

void LatencyPage::showRunning()
{
    const bool running = m_sweep != nullptr;
    m_form->setDisabled(running);
    m_start->setHidden(running);
    m_cancel->setVisible(running);
    m_progress->setVisible(running);
    m_progress->setValue(0);
}

void LatencyPage::showResult(const SweepResult& result)
{
    const LatencySummary all = result.overall();
    const Explanation words = explain(all.attribution, result.host, result.peer);
    m_headline->setText(all.count > 0 ? displayed(words.headline)
                                      : tr("Every message is timed, and each slow one gets a cause."));
    QStringList path{tr("Times are whole round trips.")};
    if (!result.path.empty())
        path << tr("Over %1, %2.")
                    .arg(result.transport == SweepTransport::Tcp ? "TCP" : "verbs", displayed(result.path));
    if (all.attribution.total() > result.outliers.size() && !result.outliers.empty())
        path
            << tr("The worst %1 outliers are plotted.").arg(displayed(groupedDigits(result.outliers.size())));
    m_path->setText(path.join(' '));
    m_table->showRows(result.rows, m_thresholds);
    m_plots->showSweep(result, m_thresholds);

    QStringList explanation;
    for (const std::string& sentence : words.evidence)
        explanation << displayed(sentence);
    for (const std::string& sentence : words.advice)
        explanation << "→ " + displayed(sentence);
    setTextOrHide(m_explanation, explanation.join('\n'));

    QStringList warnings;
    if (all.corruptMessages > 0)
        warnings
            << tr("%1 arrived with wrong content.").arg(displayed(countText(all.corruptMessages, "message")));
    if (all.firstDamage)
        warnings << displayed(damageText(*all.firstDamage, result.host, result.peer));
    for (const std::string& warning : result.warnings)
        warnings << displayed(warning);
    if (warnings.empty())
        m_warnings->hide();
    else
        m_warnings->say(all.corruptMessages > 0 ? Notice::Tone::Trouble : Notice::Tone::Information,
                        warnings.front(), warnings.mid(1).join(' '));
}

} // namespace lt
