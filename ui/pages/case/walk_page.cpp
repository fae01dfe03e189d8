#include "pages/case/walk_page.h"

#include "pages/case/answer_words.h"
#include "pages/case/close_out_card.h"
#include "pages/case/command_box.h"
#include "pages/case/counters_dialog.h"
#include "pages/case/link_card.h"
#include "pages/case/parts_dialog.h"
#include "pages/case/stated_list.h"
#include "pages/case/stop_question.h"
#include "pages/controls.h"
#include "pages/notice.h"
#include "plots/case_plots.h"
#include "plots/shown_text.h"
#include "wizard/handling.h"
#include "wizard/steps.h"
#include "wizard/trial_text.h"

#include <QApplication>
#include <QCheckBox>
#include <QLabel>
#include <QLineEdit>
#include <QProgressBar>
#include <QPushButton>

namespace lt {
namespace {

/// A finding stays until the technician has answered a step with it in view. A warning hides a note.
const Finding* findingInForce(const CaseRecord& record)
{
    Instant since = record.verdict ? record.verdict->at : Instant();
    for (const StepRecord& step : record.steps)
        if (step.answer)
            since = std::max(since, step.answer->at);
    const Finding* found = nullptr;
    for (auto each = record.findings.rbegin(); each != record.findings.rend() && each->at >= since; ++each) {
        const Finding& finding = each->value;
        // These two are shown for just as long as they hold.
        if (finding.id != "contact-lost" && finding.id != step_id::wrongCable &&
            (!found || finding.severity > found->severity))
            found = &finding;
    }
    return found;
}

} // namespace

WalkPage::WalkPage(CaseSession& session, QString route)
    : Page(tr("The case"), "walkPage"), m_session(session), m_route(std::move(route)),
      m_kicker(makeLabel({}, "kicker", "stepName")),
      m_hint(makeCaption(tr("Press Done once the plugs are back in."), "small")),
      m_timeLeft(makeLabel({}, "strong", "timeLeft")), m_headline(makeLabel({}, "title", "instruction")),
      m_reason(makeLabel({}, "lead", "reason")), m_where(makeLabel({}, "strong", "where")),
      m_command(new CommandBox("stepCommand")),
      m_progress(makeBar(tr("Progress of the wait"), "soakProgress")), m_notice(new Notice("walkNotice")),
      m_closeOut(new CloseOutCard(tr("Before you leave"))), m_link(new LinkCard(session)),
      m_plots(new CasePlots), m_stated(new StatedList), m_actions(new QWidget),
      m_stop(makeButton({}, "stop")), m_stopQuestion(new StopQuestion(m_actions, m_stop)),
      m_cannot(makeButton({}, "cannot", "large")), m_done(makeButton({}, "done", "primary")),
      m_connect(makeButton({}, "reconnect", "primary")), m_sudo(makeSudoChoice()),
      m_entry(makeField(tr("Your answer"), "entry", tr("Type or paste here"))),
      m_parts(makePartsButton(session.record())), m_blink(makeButton(tr("Blink LED"), "blink")),
      m_didElse(makeButton(tr("I did something else"), "didElse")),
      m_ownStep(makeButton(tr("Other step"), "ownStep")),
      m_spares(makeButton(tr("Spares, peer"), "changeSpares")), m_note(makeButton(tr("Note"), "addNote")),
      m_skipSoak(makeButton(tr("End this test"), "skipSoak", "large")),
      m_soakLonger(makeButton(tr("Test 5 min longer"), "soakLonger", "large"))
{
    auto* words = new QVBoxLayout;
    words->setSpacing(4);
    words->addLayout(addOtherWays());
    words->addWidget(m_headline);
    words->addWidget(m_reason);
    words->addWidget(m_where);
    words->addWidget(m_command);
    words->addWidget(m_entry);
    m_entry->setMaxLength(1 << 20); // a tool's whole output may be pasted
    words->addStretch();
    words->addWidget(m_hint);
    words->addWidget(m_timeLeft);
    words->addWidget(m_progress);
    // Room for the usual step, so that what is below doesn't jump.
    auto* header = new QHBoxLayout;
    header->addStrut(160);
    header->addLayout(words);

    body()->addWidget(m_notice);
    body()->addLayout(header);
    body()->addWidget(m_closeOut);
    body()->addWidget(m_link);
    QBoxLayout* plotCard = addCard(body(), {}, 1);
    plotCard->setContentsMargins(4, 4, 4, 4);
    plotCard->addWidget(m_plots);
    m_plots->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Ignored);
    plotCard->addWidget(m_stated);
    m_stated->setSizePolicy(m_plots->sizePolicy());
    m_stated->setMinimumHeight(70);
    body()->addStretch(); // while the plots are hidden
    addButtons();
}

QLayout* WalkPage::addOtherWays()
{
    auto* topLine = new QHBoxLayout;
    topLine->addWidget(m_kicker, 1);
    for (QPushButton* button : {m_didElse, m_ownStep, m_spares, m_note}) {
        setRole(button, "slim");
        topLine->addWidget(button);
    }
    connect(m_didElse, &QPushButton::clicked, this, [this] { dialogs().askWhatWasDone(); });
    connect(m_ownStep, &QPushButton::clicked, this, [this] { dialogs().askForOwnStep(); });
    connect(m_note, &QPushButton::clicked, this,
            [this] { dialogs().askForNote([this] { emit reportAsked(); }); });
    connect(m_spares, &QPushButton::clicked, this, [this] {
        std::function<void(const std::string&)> usePeer;
        if (!m_session.record().opening.byPhone && !m_session.record().simulated())
            usePeer = [this](const std::string& peer) { emit peerChosen(peer); };
        dialogs().askForSpares(usePeer);
    });
    return topLine;
}

CorrectionDialogs WalkPage::dialogs()
{
    return {this, m_session, [this](const Correction& correction) { emit corrected(correction); }};
}

void WalkPage::addButtons()
{
    auto* actions = new QHBoxLayout(m_actions);
    actions->addWidget(m_stop);
    actions->addWidget(makeCountersButton(m_session.record()));
    actions->addWidget(m_parts);
    actions->addWidget(m_blink);
    actions->addStretch();
    actions->addWidget(m_skipSoak);
    actions->addWidget(m_soakLonger);
    actions->addWidget(m_cannot);
    actions->addWidget(m_done);
    actions->addWidget(m_sudo);
    actions->addWidget(m_connect);
    actions->addStrut(56);
    actions->setContentsMargins({});
    actions->setSpacing(12);
    footer()->addWidget(m_actions);
    footer()->addWidget(m_stopQuestion);
    // All at once, they would widen the window.
    for (QWidget* each :
         std::initializer_list<QWidget*>{m_blink, m_skipSoak, m_soakLonger, m_cannot, m_done, m_connect})
        each->hide();

    connect(m_done, &QPushButton::clicked, this, &WalkPage::finishStep);
    connect(m_entry, &QLineEdit::returnPressed, m_done, &QPushButton::click);
    connect(m_blink, &QPushButton::clicked, this, [this] { m_session.blink(); });
    connect(m_cannot, &QPushButton::clicked, this, [this] {
        const Step* step = m_session.record().pendingStep();
        step && step->physical() ? dialogs().askWhyNot() : emit answered(false);
    });
    connect(m_skipSoak, &QPushButton::clicked, this, [this] { emit corrected(correction::SoakMore{0}); });
    connect(m_soakLonger, &QPushButton::clicked, this,
            [this] { emit corrected(correction::SoakMore{5 * 60}); });
    connect(m_connect, &QPushButton::clicked, this, &WalkPage::connectAsked);
    connect(m_sudo, &QCheckBox::toggled, this, &WalkPage::sudoChosen);
    connect(m_stop, &QPushButton::clicked, this,
            [this] { m_session.record().verdict ? m_session.stop() : m_stopQuestion->ask(true); });
    connect(m_stopQuestion, &StopQuestion::confirmed, this, [this] { m_session.stop(); });
}

void WalkPage::finishStep()
{
    if (m_entry->isHidden())
        emit answered(true);
    else if (!m_entry->text().trimmed().isEmpty())
        m_session.enter(m_entry->text().toStdString());
}

void WalkPage::showSudo(bool on)
{
    m_sudo->setChecked(on);
}

void WalkPage::refresh()
{
    const CaseRecord& record = m_session.record();
    const Stage stage = m_session.stage();
    const bool offline = (stage == Stage::Offline && !m_session.heardFrom()) || stage == Stage::OnWatch ||
                         stage == Stage::Failed;
    const bool byPhone = record.opening.byPhone;
    if (const Step* step = record.pendingStep())
        sayStep(*step);
    else if (offline)
        say(tr("Paused"),
            m_session.onlyReads() ? tr("No step is waiting") : tr("Connect to go on with the case"),
            record.trials.empty() ? tr("Nothing has been measured yet.") : displayed(lastTrialText(record)));
    else if (const Trial* trial = record.openTrial())
        saySoaking(*trial);
    else
        saySettling();
    m_command->setCommand(record.pendingStep() ? displayed(record.pendingStep()->command) : QString());
    setTextOrHide(m_where,
                  record.pendingStep() ? displayed(whereText(record, *record.pendingStep())) : QString());
    const bool waits = !offline && !record.pendingStep() && stage != Stage::Concluded;
    m_progress->setVisible(waits);
    m_timeLeft->setVisible(waits && record.openTrial());
    m_hint->setVisible(stage == Stage::Asking && record.pendingStep()->physical() && !byPhone);
    m_entry->setVisible(stage == Stage::Asking && record.pendingStep()->kind == StepKind::Enter);

    showNotice(offline);
    showButtons(offline);
    const bool leaving = record.pendingStep() && record.pendingStep()->kind == StepKind::Leave;
    m_closeOut->showItems(leaving ? closeOutOf(record) : std::vector<CloseOutItem>());
    m_plots->parentWidget()->setHidden(leaving);
    m_link->refresh();
    m_plots->setHidden(byPhone);
    m_stated->setVisible(byPhone);
    if (byPhone)
        m_stated->showCase(record);
    else if (std::exchange(m_plottedUntil, record.lastAt) != record.lastAt)
        m_plots->showCase(record);
    m_plots->setMinimumHeight(m_plots->leastHeight());
}

void WalkPage::say(const QString& kicker, const QString& headline, const QString& reason)
{
    m_kicker->setText(kicker);
    m_headline->setText(headline);
    m_reason->setText(reason);
}

void WalkPage::sayStep(const Step& step)
{
    say(tr("Step %1 · %2").arg(QString::number(step.number), displayed(step.title)),
        displayed(step.instruction), displayed(step.reason));
    if (std::exchange(m_stepShown, step.number) == step.number)
        return;
    m_stepShownFor.start();
    m_done->setEnabled(false);
    m_entry->clear();
    const AnswerWords words = answerWordsFor(step);
    m_done->setText(words.yes);
    m_cannot->setText(words.no);
    setRole(m_done, words.yesCanHarm ? "large" : "primary");
}

void WalkPage::saySettling()
{
    const CaseRecord& record = m_session.record();
    QString kicker = record.verdict ? tr("Acceptance soak") : tr("Getting ready");
    QString reason = tr("Hands off. Errors count only once the link is steady.");
    if (!record.verdict && !record.steps.empty() && record.steps.back().done()) {
        const Step& step = record.steps.back().step;
        kicker = tr("Step %1 done · %2").arg(QString::number(step.number), displayed(step.title));
        if (record.link().state == PortState::Down)
            reason = tr("Hands off once both ends are plugged in. The step was: %1")
                         .arg(displayed(step.instruction));
    }
    if (const auto concern = concernAbout(Act::Load, record);
        concern && std::holds_alternative<WaitForDrain>(*concern))
        reason = tr("Leave the cable in. The case goes on by itself once the node is drained.");
    say(kicker, displayed(m_session.activity()), reason);
    m_progress->setRange(0, 0);
}

void WalkPage::saySoaking(const Trial& trial)
{
    say(tr("Trial %1 · %2").arg(QString::number(trial.number), displayed(trial.start.name)),
        tr("%1. Hands off.").arg(displayed(m_session.activity())),
        trial.seconds == 0 ? tr("Counting errors.")
                           : tr("So far: %1.").arg(displayed(resultText(m_session.record(), trial))));
    const Seconds left = std::max(m_session.soakLeft(), Seconds(1));
    const bool byPhone = m_session.record().opening.byPhone;
    m_timeLeft->setText(
        (trial.start.acceptance || byPhone ? tr("%1 left") : tr("About %1 left, if no error comes"))
            .arg(displayed(durationText(left))));
    m_progress->setRange(0, byPhone ? 0 : trial.seconds + static_cast<int>(left.count()));
    m_progress->setValue(trial.seconds);
}

void WalkPage::showNotice(bool offline)
{
    using enum Notice::Tone;
    if (const auto& problem = m_session.problem())
        m_notice->say(Trouble, displayed(problem->cause),
                      QString("%1\n%2 %3")
                          .arg(displayed(problem->remedy),
                               tr("Nothing is lost: the case is saved up to here."), m_route)
                          .trimmed());
    else if (offline && m_session.onlyReads())
        m_notice->say(Information,
                      m_route.isEmpty() ? tr("This is the case as it was last shared.")
                                        : tr("The case is only being read."),
                      m_route);
    else if (offline)
        m_notice->say(Information, tr("Not connected. This is the case as it was left."), m_route);
    else if (const std::string alarm = wrongCableAlarm(m_session.record()); !alarm.empty())
        m_notice->say(Alarm, displayed(alarm));
    else if (const auto& lost = m_session.lostContact())
        m_notice->say(Trouble, tr("No contact with the node; trying again. Keep hands off the cable."),
                      displayed(lost->text()));
    else if (const std::string misplaced = unaskedChangeAlarm(m_session.record()); !misplaced.empty())
        m_notice->say(Trouble, displayed(misplaced));
    else if (const Finding* finding = findingInForce(m_session.record()))
        m_notice->say(finding->severity == Severity::Warning ? Trouble : Information,
                      displayed(finding->text));
    else
        m_notice->hide();
}

void WalkPage::showButtons(bool offline)
{
    const CaseRecord& record = m_session.record();
    const bool asking = m_session.stage() == Stage::Asking;
    // The second half of a double click must not answer the next step.
    const bool answerable = asking && m_stepShownFor.hasExpired(QApplication::doubleClickInterval());
    const bool becameAnswerable = answerable && !m_done->isEnabled();
    const bool leads = !m_session.onlyReads() && !record.verdict && record.current;
    m_didElse->setVisible(leads && !record.trials.empty());
    m_ownStep->setVisible(leads && !record.trials.empty());
    m_spares->setVisible(leads);
    m_note->setVisible(leads);
    // By phone, a trial lasts until its next reading.
    const bool soaking = leads && m_session.stage() == Stage::Soaking && !record.opening.byPhone;
    for (QPushButton* button : {m_skipSoak, m_soakLonger}) {
        if (!soaking && button->hasFocus())
            setFocus();
        button->setVisible(soaking);
    }
    for (QPushButton* button : {m_cannot, m_done}) {
        // Qt would pass the focus on to Stop.
        if (!answerable && button->hasFocus())
            setFocus();
        button->setVisible(asking);
        button->setEnabled(answerable);
    }
    if (becameAnswerable && m_stopQuestion->isHidden() && !answerWordsFor(*record.pendingStep()).yesCanHarm)
        (m_entry->isHidden() ? static_cast<QWidget*>(m_done) : m_entry)->setFocus();
    m_parts->setVisible(hasPartsToShow(record));
    m_blink->setVisible(asking && m_session.canBlink());

    if (record.verdict && !m_stopQuestion->isHidden())
        m_stopQuestion->ask(false);
    m_stop->setHidden(m_session.onlyReads());
    m_connect->setVisible(m_session.onlyReads() ? !m_route.isEmpty() : offline);
    m_sudo->setVisible(offline && !m_session.onlyReads() && !m_route.isEmpty());
    m_connect->setText(m_session.onlyReads() ? tr("Go on with it here")
                       : m_session.problem() ? tr("Connect again")
                                             : tr("Connect and go on"));
    m_stop->setText(record.verdict ? tr("End the soak") : tr("Stop…"));
    m_stop->setEnabled(record.current.has_value());
}

} // namespace lt
