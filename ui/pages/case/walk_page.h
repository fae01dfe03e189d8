#pragma once

#include "pages/case/correction_dialogs.h"
#include "pages/page.h"
#include "wizard/case_session.h"

#include <QElapsedTimer>

class QCheckBox;
class QLabel;
class QLineEdit;
class QProgressBar;
class QPushButton;

namespace lt {

class CasePlots;
class CloseOutCard;
class CommandBox;
class LinkCard;
class Notice;
class StatedList;
class StopQuestion;

/// The case under way: one instruction or wait at a time, over the link and its plots.
class WalkPage : public Page {
    Q_OBJECT

public:
    /// `route` says, as a sentence, what connecting would reach. It is empty where a case that is
    /// only read can't be taken over.
    WalkPage(CaseSession& session, QString route);

    void refresh() override;
    /// Shows how the case was connected last.
    void showSudo(bool on);

signals:
    void answered(bool done);
    void corrected(const lt::Correction& correction);
    void peerChosen(const std::string& peer);
    void reportAsked();
    void connectAsked();
    void sudoChosen(bool on);

private:
    void addButtons();
    QLayout* addOtherWays();
    CorrectionDialogs dialogs();
    void say(const QString& kicker, const QString& headline, const QString& reason);
    void sayStep(const Step& step);
    void saySettling();
    void saySoaking(const Trial& trial);
    void showNotice(bool offline);
    void showButtons(bool offline);
    void finishStep();

    CaseSession& m_session;
    QString m_route;
    QLabel* m_kicker;
    QLabel* m_hint;
    QLabel* m_timeLeft;
    QLabel* m_headline;
    QLabel* m_reason;
    QLabel* m_where;
    CommandBox* m_command;
    QProgressBar* m_progress;
    Notice* m_notice;
    CloseOutCard* m_closeOut;
    LinkCard* m_link;
    CasePlots* m_plots;
    StatedList* m_stated;
    QWidget* m_actions;
    QPushButton* m_stop;
    StopQuestion* m_stopQuestion;
    QPushButton* m_cannot;
    QPushButton* m_done;
    QPushButton* m_connect;
    QCheckBox* m_sudo;
    QLineEdit* m_entry;
    QPushButton* m_parts;
    QPushButton* m_blink;
    QPushButton* m_didElse;
    QPushButton* m_ownStep;
    QPushButton* m_spares;
    QPushButton* m_note;
    QPushButton* m_skipSoak;
    QPushButton* m_soakLonger;
    int m_stepShown = 0;
    QElapsedTimer m_stepShownFor;
    Instant m_plottedUntil{};
};

} // namespace lt
