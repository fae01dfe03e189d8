#pragma once

#include "window/open_case.h"
#include "window/side_bar.h"

class QStackedWidget;

namespace lt {

class HelpdeskPanel;
class LoginPage;
class Page;
class PortPage;
class PracticePanel;
class ReportPage;
class VerdictPage;
class WalkPage;
class WatchPage;

/// Shows one open case: the side bar, and the page for its stage.
class CaseView : public QWidget {
    Q_OBJECT

public:
    explicit CaseView(OpenCase& openCase);

    OpenCase& openCase() const { return *m_case; }
    /// False, once, where what was typed can't be saved; the report page then says why.
    bool readyToClose();
    /// How many other cases wait for a person.
    void showWaiting(int cases);

signals:
    /// The user turns to other links, and this case goes on.
    void putAside();
    /// The user left, or a new case failed before it began.
    void finished();
    /// The user wants to go on with a case that is only being read.
    void takeOverAsked();

private:
    using Place = SideBar::Place;

    void goOn();
    void correct(const Correction& correction);
    void askToReopen();
    void dropReportPage();
    void setSudo(bool on);
    void refresh();
    Place placeNow() const;
    Page* pageAt(Place place) const;
    void addVerdictPage();
    void addReportPage();
    void refreshPanels();
    void turnTo(Place place);
    QString title() const;

    OpenCase* m_case;
    SideBar* m_sideBar;
    QStackedWidget* m_pages;
    LoginPage* m_login;
    PortPage* m_port;
    WalkPage* m_walk;
    WatchPage* m_watch;
    VerdictPage* m_verdict = nullptr;
    ReportPage* m_report = nullptr;
    PracticePanel* m_practice = nullptr;
    HelpdeskPanel* m_helpdesk = nullptr; ///< Null for a file that is only read.
    std::size_t m_helpdeskNews = 0;      ///< Grows with whatever should open that panel.
    Instant m_verdictAt;
    Place m_afterVerdict = Place::Verdict; ///< Report also before one, for an interim report.
    bool m_warnedOfLoss = false;
};

} // namespace lt
