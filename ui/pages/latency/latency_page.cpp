#include "pages/latency/latency_page.h"

#include "base/i18n.h"
#include "pages/controls.h"
#include "pages/latency/sweep_form.h"
#include "pages/latency/sweep_table.h"
#include "pages/notice.h"
#include "plots/shown_text.h"
#include "plots/sweep_plots.h"

#include <QLabel>

namespace lt {

LatencyPage::LatencyPage(const Target& target, const Settings& settings)
    : JobPage(tr("Latency"), "latencyPage", tr("Measure")), m_mayUseProbe(settings.useProbe),
      m_trafficClass(settings.trafficClass), m_thresholds(settings.latencyThresholds),
      m_form(new SweepForm(target, m_thresholds)), m_warnings(new Notice("sweepWarnings")),
      m_headline(makeLabel({}, "heading", "sweepHeadline")), m_path(makeLabel({}, "small", "sweepPath")),
      m_table(new SweepTable), m_plots(new SweepPlots), m_explanation(makeLabel({}, "", "sweepExplanation"))
{
    auto* asking = new QVBoxLayout;
    asking->addWidget(makeCaption(tr("Latency"), "title"));
    asking->addWidget(m_form, 1);
    m_form->setFixedWidth(310);
    auto* results = new QVBoxLayout;
    results->addWidget(&notice());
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

    connect(m_form, &SweepForm::submitted, this, &LatencyPage::start);
    handFocusOn(this, m_form);
    showResult({});
}

Result<> LatencyPage::launch()
{
    if (!m_mayUseProbe)
        return badInput(i18n("Timing every message takes the probe, which is turned off."),
                        i18n("Start LinkTriage without --no-probe, and with settings that allow the probe."));
    return m_form->request().map([this](SweepRequest request) {
        request.trafficClass = m_trafficClass;
        m_thresholds = request.thresholds;
        m_sweep = startSweep(m_form->access(), request);
        m_form->setEnabled(false);
        showResult({});
    });
}

SweepStatus LatencyPage::poll()
{
    SweepStatus status = m_sweep->poll();
    if (status.grew)
        showResult(m_sweep->result());
    return status;
}

void LatencyPage::passOn(std::string loginAnswer)
{
    m_sweep->answerLogin(std::move(loginAnswer));
}

QString LatencyPage::whatLeavingStops() const
{
    return tr("The latency sweep stops, and its results are lost.");
}

void LatencyPage::wrapUp()
{
    showResult(m_sweep->result());
    m_sweep.reset();
    m_form->setEnabled(true);
}

void LatencyPage::showResult(const SweepResult& result)
{
    const LatencySummary all = result.overall();
    const Explanation words = explain(all.attribution, result.host, result.peer, result.onTestedPort);
    m_headline->setText(all.count > 0 ? displayed(words.headline)
                                      : tr("Every message is timed, and each slow one gets a cause."));
    QStringList path{tr("Times are whole round trips.")};
    if (!result.path.empty())
        path << (result.transport == SweepTransport::Tcp ? tr("Over TCP, %1.") : tr("Over verbs, %1."))
                    .arg(displayed(result.path));
    if (all.attribution.total() > result.outliers.size() && !result.outliers.empty())
        path << displayed(i18np("The worst %1 outlier is plotted.", "The worst %1 outliers are plotted.",
                                result.outliers.size()));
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
        warnings << displayed(i18np("%1 message arrived with wrong content.",
                                    "%1 messages arrived with wrong content.", all.corruptMessages));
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
