#include "pages/case/watch_page.h"

#include "casefile/trial_results.h"
#include "pages/case/close_out_card.h"
#include "pages/case/stop_question.h"
#include "pages/controls.h"
#include "pages/notice.h"
#include "plots/drop_strip.h"
#include "plots/shown_text.h"

#include <QCheckBox>
#include <QLabel>
#include <QProgressBar>
#include <QPushButton>

namespace lt {

WatchPage::WatchPage(CaseSession& session, QString route)
    : Page(tr("On watch"), "watchPage"), m_session(session), m_route(std::move(route)),
      m_notice(new Notice("watchNotice")), m_kicker(makeLabel({}, "kicker")),
      m_headline(makeLabel({}, "title", "watchState")), m_result(makeLabel({}, "lead", "watchResult")),
      m_advice(makeLabel({}, "muted", "watchAdvice")),
      m_busy(makeBar(tr("Reading the link"), "watchProgress")), m_drops(new DropStrip),
      m_closeOut(new CloseOutCard(tr("How it was left"))), m_actions(new QWidget),
      m_stop(makeButton(tr("Stop…"), "stop")), m_stopQuestion(new StopQuestion(m_actions, m_stop)),
      m_sudo(makeSudoChoice()), m_check(makeButton({}, "checkNow", "primary")),
      m_goOn(makeButton({}, "goOn", "primary"))
{
    m_busy->setRange(0, 0);
    auto* words = new QVBoxLayout;
    words->setSpacing(4);
    for (QWidget* each : std::initializer_list<QWidget*>{m_kicker, m_headline, m_result, m_advice, m_busy})
        words->addWidget(each);
    body()->addWidget(m_notice);
    body()->addLayout(words);
    addCard(body(), {})->addWidget(m_drops);
    body()->addWidget(m_closeOut);
    body()->addStretch();

    auto* actions = new QHBoxLayout(m_actions);
    actions->setContentsMargins({});
    actions->setSpacing(12);
    actions->addWidget(m_stop);
    actions->addStretch();
    for (QWidget* each : std::initializer_list<QWidget*>{m_sudo, m_check, m_goOn}) {
        actions->addWidget(each);
        each->hide();
    }
    actions->addStrut(56);
    footer()->addWidget(m_actions);
    footer()->addWidget(m_stopQuestion);

    connect(m_stop, &QPushButton::clicked, this, [this] { m_stopQuestion->ask(true); });
    connect(m_stopQuestion, &StopQuestion::confirmed, this, [this] { m_session.stop(); });
    connect(m_sudo, &QCheckBox::toggled, this, &WatchPage::sudoChosen);
    connect(m_check, &QPushButton::clicked, this, &WatchPage::checkAsked);
    connect(m_goOn, &QPushButton::clicked, this, &WatchPage::goOnAsked);
}

void WatchPage::showSudo(bool on)
{
    m_sudo->setChecked(on);
}

void WatchPage::refresh()
{
    const CaseRecord& record = m_session.record();
    const Trial* trial = record.openWatch();
    if (!trial)
        return;
    const bool reading = !m_session.onlyReads() &&
                         (m_session.stage() == Stage::Connecting || m_session.stage() == Stage::Settling);
    sayState(*trial);
    if (reading)
        m_advice->setText(displayed(m_session.activity()));
    m_busy->setVisible(reading);
    showNotice(reading);
    showButtons(reading);
    m_drops->showRows(dropRowsOf(record));
    auto items = closeOutOf(record);
    // The chance of a drop, and so the word on jobs, held for a link that was still on watch.
    std::erase_if(items, [&](const CloseOutItem& item) {
        return item.id == "traffic" || (!trial->watch.until && item.id != "cabling");
    });
    m_closeOut->showItems(items);
}

void WatchPage::sayState(const Trial& trial)
{
    const Watch& watch = trial.watch;
    const bool over = watch.until && !m_session.record().simulated() && *watch.until <= steadyNow();
    m_kicker->setText(
        tr("Trial %1 · left on %2").arg(QString::number(trial.number), dateAndTime(trial.start.from)));
    m_headline->setText(!watch.until ? tr("The link needs hands.")
                        : over       ? tr("The watch is over. Check the link for its result.")
                                     : tr("On watch until %1 local time").arg(dateAndTime(*watch.until)));
    QString result = tr("The link hasn't been read since it was left.");
    if (!watch.away.empty())
        result = tr("Up to %1: %2.")
                     .arg(dateAndTime(watch.readAt), displayed(resultText(m_session.record(), trial))) +
                 ' ' + displayed(watch.away.back().doubt);
    m_result->setText(result.trimmed());
    if (watch.until)
        m_advice->setText(
            over ? QString()
                 : tr("You can close this window. Open the case again then, or sooner if the link drops."));
    else if (watch.drops() == 0 && watch.isExact() && m_session.record().fitted != Setup())
        m_advice->setText(
            tr("More steps must prove which part was faulty. Take the parts that you kept to the rack."));
    else
        m_advice->setText(tr("The case goes on at the rack. Take your spares, and any part that you kept."));
}

void WatchPage::showNotice(bool reading)
{
    using enum Notice::Tone;
    if (const auto& problem = m_session.problem() ? m_session.problem() : m_session.lostContact())
        m_notice->say(Trouble, displayed(problem->cause),
                      QString("%1\n%2")
                          .arg(displayed(problem->remedy),
                               tr("Nothing is lost: this is the watch as it was last read."))
                          .trimmed());
    else if (m_session.onlyReads() && !m_session.heardFrom())
        m_notice->say(Information,
                      m_route.isEmpty() ? tr("This is the case as it was last shared.")
                                        : tr("The case is only being read."),
                      m_route);
    else if (!reading && m_session.stage() == Stage::Offline && !m_session.onlyReads() && !m_route.isEmpty())
        m_notice->say(Information, tr("Not connected. This is the watch as it was last read."), m_route);
    else
        m_notice->hide();
}

void WatchPage::showButtons(bool reading)
{
    const CaseRecord& record = m_session.record();
    const bool leads = !m_session.onlyReads();
    const bool needsHands = record.state() == CaseState::NeedsHands;
    m_stop->setVisible(leads);
    m_sudo->setVisible(leads && !m_route.isEmpty());
    m_check->setText(record.simulated()       ? tr("Skip to the end of the watch")
                     : record.opening.byPhone ? tr("Enter the drops")
                                              : tr("Check now"));
    m_goOn->setText(leads ? tr("Go on at the rack") : tr("Go on with it here"));
    m_check->setVisible(leads && !needsHands);
    m_goOn->setVisible(leads ? needsHands : !m_route.isEmpty());
    for (QPushButton* button : {m_check, m_goOn}) {
        // Qt would pass the focus on to Stop.
        if (reading && button->hasFocus())
            setFocus();
        button->setEnabled(!reading);
    }
}

} // namespace lt
