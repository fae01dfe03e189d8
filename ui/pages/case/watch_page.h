#pragma once

#include "pages/page.h"
#include "wizard/case_session.h"

class QCheckBox;
class QLabel;
class QProgressBar;
class QPushButton;

namespace lt {

class CloseOutCard;
class DropStrip;
class Notice;
class StopQuestion;

/// A link that is left on watch: until when, what it has done since, and whether it needs hands.
class WatchPage : public Page {
    Q_OBJECT

public:
    /// `route` is as for WalkPage.
    WatchPage(CaseSession& session, QString route);

    void refresh() override;
    void showSudo(bool on);

signals:
    void checkAsked();
    /// The user is at the rack, or wants to take over a case that is only read.
    void goOnAsked();
    void sudoChosen(bool on);

private:
    void sayState(const Trial& trial);
    void showNotice(bool reading);
    void showButtons(bool reading);

    CaseSession& m_session;
    QString m_route;
    Notice* m_notice;
    QLabel* m_kicker;
    QLabel* m_headline;
    QLabel* m_result;
    QLabel* m_advice;
    QProgressBar* m_busy;
    DropStrip* m_drops;
    CloseOutCard* m_closeOut;
    QWidget* m_actions;
    QPushButton* m_stop;
    StopQuestion* m_stopQuestion;
    QCheckBox* m_sudo;
    QPushButton* m_check;
    QPushButton* m_goOn;
};

} // namespace lt
