#include "pages/case/verdict_page.h"

#include "base/i18n.h"
#include "base/text.h"
#include "pages/case/acceptance_offer.h"
#include "pages/case/close_out_card.h"
#include "pages/controls.h"
#include "pages/notice.h"
#include "plots/link_diagram_view.h"
#include "plots/shown_text.h"
#include "report/phrases.h"
#include "report/report_text.h"
#include "safety/close_out.h"
#include "wizard/trial_text.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QLabel>
#include <QPushButton>
#include <QTimer>

namespace lt {

VerdictPage::VerdictPage(const CaseSession& session, QString route)
    : Page(tr("Verdict"), "verdictPage"), m_session(session), m_route(std::move(route)),
      m_soakResult(new Notice("soakResult")), m_trials(new QGridLayout), m_offer(new AcceptanceOffer)
{
    const Verdict& verdict = session.record().verdict->value;
    auto* heading = new QVBoxLayout;
    heading->setSpacing(4);
    heading->addWidget(makeLabel(
        verdict.conclusion.kind == VerdictKind::Inconclusive
            ? tr("Verdict")
            : tr("Verdict · confidence %1").arg(displayed(percentText(verdict.conclusion.confidence))),
        "kicker", "confidence"));
    heading->addWidget(makeLabel(displayed(verdict.headline), "title", "headline"));
    auto* goOn = makeButton(tr("Keep testing…"), "reopenCase");
    connect(goOn, &QPushButton::clicked, this, &VerdictPage::goOnAsked);
    auto* topLine = new QHBoxLayout;
    topLine->addLayout(heading, 1);
    auto* copy = makeButton(tr("Copy"), "copyVerdict");
    copy->setAccessibleName(tr("Copy for the ticket"));
    copy->setToolTip(copy->accessibleName());
    connect(copy, &QPushButton::clicked, this, [this, copy] {
        QGuiApplication::clipboard()->setText(
            QString::fromStdString(ticketText(reportOf(m_session.record()))));
        copy->setText(tr("Copied"));
        QTimer::singleShot(Seconds(2), copy, [copy] { copy->setText(tr("Copy")); });
    });
    topLine->addWidget(copy, 0, Qt::AlignTop);
    topLine->addWidget(goOn, 0, Qt::AlignTop);
    body()->addLayout(topLine);
    goOn->setHidden(session.onlyReads());
    body()->addWidget(m_soakResult);

    auto* diagram = new LinkDiagramView;
    diagram->setDiagram(diagramOf(session.record()));
    diagram->setFixedHeight(124);
    QBoxLayout* diagramCard = addCard(body(), {});
    diagramCard->setContentsMargins(14, 8, 14, 2);
    diagramCard->addWidget(diagram);

    auto* columns = new QHBoxLayout;
    body()->addLayout(columns);
    addSentences(columns, tr("What to do"), "actions", verdict.actions, 2);
    addSentences(columns, tr("Why"), "reasons", verdict.reasons, 3);

    auto* closeOut = new CloseOutCard(tr("Before you leave"));
    body()->addWidget(closeOut);
    closeOut->showItems(closeOutOf(session.record()));

    QBoxLayout* trialsCard = addCard(body(), {});
    trialsCard->parentWidget()->setObjectName("trials");
    trialsCard->addLayout(m_trials);
    m_trials->setHorizontalSpacing(16);
    m_trials->setVerticalSpacing(4);
    m_trials->setColumnStretch(1, 2);
    m_trials->setColumnStretch(2, 3);
    body()->addStretch(1);

    auto* report = makeButton(tr("Report"), "toReport", "primary");
    footer()->addWidget(m_offer, 1);
    footer()->addStretch();
    footer()->addWidget(report);
    handFocusOn(this, report);
    connect(report, &QPushButton::clicked, this, &VerdictPage::reportAsked);
    connect(m_offer, &AcceptanceOffer::soakAsked, this, &VerdictPage::soakAsked);
    listTrials();
}

void VerdictPage::addSentences(QBoxLayout* parent, const QString& heading, const QString& name,
                               const std::vector<std::string>& sentences, int stretch)
{
    if (sentences.empty())
        return;
    QBoxLayout* card = addCard(parent, heading, stretch);
    card->parentWidget()->setObjectName(name);
    for (const std::string& sentence : sentences)
        card->addWidget(makeLabel(displayed(sentence)));
    card->addStretch();
}

void VerdictPage::refresh()
{
    const CaseRecord& record = m_session.record();
    if (m_listed != std::pair(record.trials.size(), record.openTrial() != nullptr))
        listTrials();
    showSoakResult();
    m_offer->setHidden(record.opening.byPhone || m_session.onlyReads());
    m_offer->refresh(record, m_connected ? QString() : m_route);
}

void VerdictPage::listTrials()
{
    const CaseRecord& record = m_session.record();
    m_listed = {record.trials.size(), record.openTrial() != nullptr};
    while (const std::unique_ptr<QLayoutItem> item{m_trials->takeAt(0)})
        delete item->widget();
    m_trials->parentWidget()->setHidden(record.trials.empty());

    int row = 0;
    const auto addRow = [&](std::initializer_list<QLabel*> cells) {
        int column = 0;
        for (QLabel* cell : cells) {
            cell->setAlignment(Qt::AlignLeft | Qt::AlignTop);
            m_trials->addWidget(cell, row, column++);
        }
        ++row;
    };
    addRow({makeCaption(tr("Trial"), "small"), makeCaption(tr("Parts swapped in"), "small"),
            makeCaption(tr("Result"), "small"), makeCaption(tr("Outcome"), "small")});
    for (const Trial& trial : record.trials) {
        const std::string substitutes = substitutesText(record, trial.start.setup);
        const bool unusable =
            trial.end && trial.end->outcome == Outcome::Unusable && !trial.end->note.empty();
        m_trials->addWidget(makeRule(), row++, 0, 1, 4);
        addRow(
            {makeCaption(QString::number(trial.number) + "  " + shortenedTo(30, displayed(trial.start.name)),
                         "strong"),
             makeLabel(substitutes.empty() ? displayed(i18nc("parts swapped in", "none"))
                                           : displayed(substitutes)),
             makeLabel(displayed(unusable ? trial.end->note : capitalised(resultText(record, trial)))),
             makeCaption(displayed(outcomeText({.end = trial.end})), "strong")});
    }
}

void VerdictPage::showSoakResult()
{
    using enum Notice::Tone;
    const auto& trials = m_session.record().trials;
    if (const auto& problem = m_session.problem())
        return m_soakResult->say(Trouble, displayed(problem->cause),
                                 (displayed(problem->remedy) + ' ' + tr("The verdict is saved.")).trimmed());
    if (trials.empty() || !trials.back().start.acceptance || !trials.back().end)
        return m_soakResult->hide();
    const event::TrialEnded& end = *trials.back().end;
    if (end.outcome == Outcome::Clean)
        m_soakResult->say(Success, tr("The acceptance soak was clean."), displayed(end.note));
    else if (end.outcome == Outcome::Faulty)
        m_soakResult->say(Trouble, tr("The acceptance soak found a fault."), displayed(end.note));
    else
        m_soakResult->say(Information, tr("The acceptance soak proves nothing."), displayed(end.note));
}

} // namespace lt
