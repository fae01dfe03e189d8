#include "pages/survey_page.h"

#include "cluster/switch_map.h"
#include "cluster/trouble_mark.h"
#include "pages/controls.h"
#include "pages/notice.h"
#include "pages/survey_form.h"
#include "survey/case_start.h"
#include "survey/exports.h"
#include "survey/wording.h"

#include <QComboBox>
#include <QFileDialog>
#include <QLabel>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QProgressBar>
#include <QPushButton>
#include <QScrollBar>

namespace lt {
namespace {

constexpr Milliseconds rankingPeriod(300);
constexpr int suspectLinksItem = 0;
constexpr int allLinksItem = 1;

QString remarksOn(const survey::Ranking& ranking)
{
    // An export has them all.
    constexpr std::size_t mostOfAKind = 200;
    QStringList lines;
    for (std::size_t index = 0; index < std::min(mostOfAKind, ranking.suspects.size()); ++index)
        lines << displayed(suspectText(ranking, ranking.suspects[index]));
    for (const std::string& note : ranking.notes)
        lines << displayed(note);
    if (!ranking.unreachable.empty())
        lines << SurveyPage::tr("Unreachable (%1):").arg(ranking.unreachable.size());
    for (std::size_t index = 0; index < std::min(mostOfAKind, ranking.unreachable.size()); ++index)
        lines << displayed(ranking.unreachable[index].node + ": " + ranking.unreachable[index].why);
    return lines.join('\n');
}

} // namespace

SurveyPage::SurveyPage(const NodeAccess& access)
    : Page(tr("Survey"), "surveyPage"), m_form(new SurveyForm(access)), m_notice(new Notice("surveyNotice")),
      m_headline(makeLabel({}, "heading", "surveyHeadline")),
      m_filterText(makeField(tr("Filter by name"), "surveyFilter", tr("Filter by name"))),
      m_filterKind(makeChooser(tr("Which links"), "surveyKind")), m_table(new LinkTable),
      m_finding(makeLabel({}, "", "surveyFinding")), m_map(new SwitchMap), m_remarks(new QPlainTextEdit),
      m_activity(makeLabel({}, "muted", "surveyActivity")),
      m_progress(makeBar(tr("Progress of the survey"), "surveyProgress")),
      m_export(makeButton(tr("Export…"), "exportSurvey", "large")),
      m_cancel(makeButton(tr("Cancel"), "cancelSurvey", "large")),
      m_start(makeButton(tr("Survey"), "startSurvey", "primary")),
      m_openCase(makeButton(tr("Diagnose this link"), "diagnoseLink", "primary"))
{
    auto* top = new QHBoxLayout;
    top->setSpacing(18);
    top->addWidget(makeCaption(tr("Survey"), "title"), 0, Qt::AlignBottom);
    top->addWidget(m_form, 1);
    body()->addLayout(top);
    body()->addWidget(m_notice);
    addResults();
    addButtons();
    connect(m_form, &SurveyForm::submitted, this, &SurveyPage::start);
    setFocusProxy(m_form);
    showRanking({});
    showRunning();
}

void SurveyPage::addResults()
{
    m_filterKind->addItems({tr("Suspect links"), tr("All links")});
    for (const Trouble trouble : survey::worstFirst)
        m_filterKind->addItem(TroubleMark(trouble).name, displayed(nameOf(trouble)));
    m_filterKind->setFixedWidth(160);
    m_filterText->setFixedWidth(160);
    m_finding->setAlignment(Qt::AlignTop);
    m_finding->setMinimumHeight(44);
    m_remarks->setObjectName("surveyRemarks");
    m_remarks->setAccessibleName(tr("Suspect switches, and unreachable nodes"));
    m_remarks->setReadOnly(true);
    m_remarks->setTabChangesFocus(true);
    m_remarks->setFixedHeight(110);
    m_map->setMinimumWidth(500);

    auto* heading = new QHBoxLayout;
    heading->addWidget(m_headline, 1);
    heading->addWidget(m_filterText);
    heading->addWidget(m_filterKind);
    auto* links = new QVBoxLayout;
    links->addLayout(heading);
    links->addWidget(m_table, 1);
    links->addWidget(m_finding);
    auto* switches = new QVBoxLayout;
    switches->setSpacing(6);
    switches->addWidget(m_remarks);
    switches->addWidget(m_map, 1);
    switches->addWidget(makeMapLegend());
    auto* columns = new QHBoxLayout;
    columns->setSpacing(14);
    columns->addLayout(links, 8);
    columns->addLayout(switches, 5);
    body()->addLayout(columns, 1);

    connect(m_filterText, &QLineEdit::textChanged, this, &SurveyPage::applyFilter);
    connect(m_filterKind, &QComboBox::currentIndexChanged, this, &SurveyPage::applyFilter);
    connect(m_table, &LinkTable::choiceChanged, this, &SurveyPage::showChoice);
    connect(m_map, &SwitchMap::linkClicked, this, [this](std::size_t id) {
        if (m_table->choose(id))
            return;
        m_filterText->clear();
        m_filterKind->setCurrentIndex(allLinksItem);
        m_table->choose(id);
    });
}

void SurveyPage::addButtons()
{
    auto* back = makeButton(tr("Back"), "leaveSurvey", "large");
    footer()->addWidget(back);
    footer()->addWidget(m_activity, 1);
    footer()->addWidget(m_progress, 1);
    for (QPushButton* button : {m_export, m_cancel, m_start, m_openCase})
        footer()->addWidget(button);
    connect(back, &QPushButton::clicked, this, &SurveyPage::finished);
    connect(m_export, &QPushButton::clicked, this, &SurveyPage::askWhereToExport);
    connect(m_cancel, &QPushButton::clicked, this, &SurveyPage::cancel);
    connect(m_start, &QPushButton::clicked, this, &SurveyPage::start);
    connect(m_openCase, &QPushButton::clicked, this, &SurveyPage::openCase);
}

void SurveyPage::start()
{
    const auto request = m_form->request();
    if (!request)
        return m_notice->say(request.error());
    m_notice->hide();
    m_access = request->access;
    m_survey = survey::startSurvey(*request);
    m_filterKind->setCurrentIndex(suspectLinksItem);
    showRanking({});
    showRunning();
    m_cancel->setFocus();
}

void SurveyPage::refresh()
{
    if (!m_survey)
        return;
    const SweepStatus status = m_survey->poll();
    if (status.question)
        m_loginQuestion = status.question;
    m_activityText = status.progress;
    m_activity->setText(displayed(status.progress));
    m_progress->setValue(qRound(status.fraction * m_progress->maximum()));
    m_stale = m_stale || status.grew;
    if (status.state == SweepStatus::State::Failed) {
        m_notice->say(status.problem);
        endSurvey(tr("Stopped: the list is incomplete"));
    } else if (status.state == SweepStatus::State::Finished) {
        endSurvey(tr("Finished"));
    } else if (m_stale && steadyNow() >= m_rankedAt + rankingPeriod) {
        showRanking(m_survey->ranking());
    }
}

void SurveyPage::answerLogin(std::string answer)
{
    if (std::exchange(m_loginQuestion, std::nullopt))
        m_survey->answerLogin(std::move(answer));
}

void SurveyPage::cancel()
{
    if (m_survey)
        endSurvey(tr("Cancelled: the list is incomplete"));
}

void SurveyPage::endSurvey(const QString& activity)
{
    m_activity->setText(activity);
    showRanking(m_survey->ranking());
    m_survey.reset();
    m_loginQuestion.reset();
    showRunning();
    (m_ranking->links.empty() ? static_cast<QWidget*>(m_form) : m_table)->setFocus();
}

void SurveyPage::showRunning()
{
    const bool running = m_survey != nullptr;
    m_form->setDisabled(running);
    m_start->setHidden(running);
    setRole(m_start, m_ranking->links.empty() ? "primary" : "large");
    m_export->setEnabled(!running && !m_ranking->links.empty());
    m_cancel->setVisible(running);
    m_progress->setVisible(running);
    m_progress->setValue(0);
}

void SurveyPage::showRanking(survey::Ranking ranking)
{
    m_stale = false;
    m_rankedAt = steadyNow();
    m_ranking = std::make_shared<const survey::Ranking>(std::move(ranking));
    m_headline->setText(m_ranking->links.empty() ? tr("Reads every link, and ranks the bad ones.")
                                                 : displayed(summaryText(*m_ranking)));
    m_map->showRanking(m_ranking);
    m_table->showRanking(m_ranking);
    if (const QString remarks = remarksOn(*m_ranking); remarks != m_remarks->toPlainText()) {
        const int scrolled = m_remarks->verticalScrollBar()->value();
        m_remarks->setPlainText(remarks);
        m_remarks->verticalScrollBar()->setValue(scrolled);
    }
    m_remarks->setHidden(m_remarks->document()->isEmpty());
}

void SurveyPage::showChoice()
{
    const survey::RankedLink* link = m_table->chosen();
    m_openCase->setEnabled(link != nullptr);
    m_map->mark(link ? std::optional(link->id) : std::nullopt);
    m_finding->setText(!link           ? QString()
                       : link->trouble ? displayed(findingText(*m_ranking, *link))
                       : link->waiting ? tr("The next sweep will tell what rose.")
                                       : tr("Nothing is amiss."));
}

void SurveyPage::applyFilter()
{
    m_table->setFilter({m_filterText->text().trimmed(), m_filterKind->currentIndex() == allLinksItem,
                        parseName<Trouble>(m_filterKind->currentData().toString().toStdString())});
}

void SurveyPage::openCase()
{
    const auto start = caseStartOf(*m_ranking, *m_table->chosen());
    if (!start)
        return m_notice->say(start.error());
    // Its traffic would disturb the case, and the case's handling its counts.
    cancel();
    NodeAccess access = m_access;
    access.host = start->host;
    access.device = start->device;
    emit caseAsked(access, start->port);
}

void SurveyPage::askWhereToExport()
{
    const QString csv = tr("Spreadsheet (*.csv)");
    auto* dialog =
        new QFileDialog(this, tr("Export the suspect links"), "survey.csv", csv + ";;" + tr("JSON (*.json)"));
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    dialog->setDefaultSuffix("csv");
    connect(dialog, &QFileDialog::filterSelected, dialog, [dialog, csv](const QString& filter) {
        dialog->setDefaultSuffix(filter == csv ? "csv" : "json");
    });
    connect(dialog, &QFileDialog::fileSelected, this, [this](const QString& file) {
        if (const auto saved = saveRanking(*m_ranking, pathFrom(file)); !saved)
            m_notice->say(saved.error());
        else
            m_activity->setText(tr("Saved as %1").arg(displayedPath(pathFrom(file).filename())));
    });
    dialog->open();
}

} // namespace lt
