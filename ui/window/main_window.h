#pragma once

#include "pages/start/case_options.h"
#include "reading/explanation.h"
#include "window/case_opening.h"
#include "window/workbench.h"

#include <QStackedWidget>

namespace lt {

class CaseView;
class JobView;
class Look;
class Notice;
class StartPage;

/// What the command line asks of the window. With nothing, it shows the work list or the start page.
struct Launch {
    std::string host;                ///< Connect to it.
    std::string scenario;            ///< Practise it.
    std::filesystem::path reopen;    ///< Show this case.
    std::filesystem::path sshConfig; ///< Also replaces that of a reopened case.
    std::filesystem::path caseFile;  ///< For the first new case.
    Settings settings;
    std::string follow;              ///< The address of a shared case.
    std::string share;               ///< HOST or HOST:PATH, for the first case.
    std::string shareWith;           ///< USER or :GROUP.
    std::filesystem::path inventory; ///< Empty for the remembered one, or the site's.
    std::string peer;
    CaseOptions options; ///< `settings` already follow them.
};

/// The start page or the work list, and what is opened from them. One case is in view at a time.
class MainWindow : public QStackedWidget {
    Q_OBJECT

public:
    explicit MainWindow(const Launch& launch);
    ~MainWindow() override;

    /// Or on Windows, wrapped text would make the window taller than the screen.
    bool hasHeightForWidth() const override { return false; }

protected:
    void closeEvent(QCloseEvent* event) override;

private:
    void diagnose();
    void diagnoseByPhone();
    void follow(const std::string& address);
    void takeOver();
    void surveyCluster();
    void measureLatency();
    void explainOutput();
    void turnTo(QWidget* page);
    /// `home` is the start page or the work list.
    void goHome(QWidget* home);
    void returnFrom(QWidget* page);
    /// That of the page which the user came from.
    Notice& notice() const;
    void addWorkList();
    void addRecentCases();
    void showReturns();
    void openRow(const work::Row& row);
    void connectRows(const std::vector<work::Row>& rows);
    void practise(const std::string& scenario);
    void reopen(const std::filesystem::path& file);
    std::filesystem::path fileForNewCase(const std::string& subject) const;
    /// Reads the inventory, and says where that fails.
    bool readInventory();
    /// Keeps the case going, in view or not. Null where it failed to open.
    OpenCase* admit(OpenedCase opened);
    void enter(OpenedCase opened);
    void bringIntoView(OpenCase& openCase);
    /// Ends the view, and returns its case, which goes on.
    OpenCase& dropView();
    void forgetWhatWasTypedFor(const OpenCase& openCase);
    void putAside();
    void leave();
    /// Of all cases, and of the job that is in view.
    QStringList costsOfClosing() const;

    Settings m_settings;
    std::filesystem::path m_caseFolder;
    std::string m_pastedText;        ///< For the next case on nodes.
    reading::CaseStart m_pastedLink; ///< What that text says of the link.
    std::shared_ptr<records::CaseIndex> m_history;
    std::pair<std::string, std::string> m_share; ///< Where and with whom, for the first case.
    Workspace m_workspace{this};
    StartPage* m_start;
    WorkPage* m_work;
    QWidget* m_home = nullptr;
    Workbench m_workbench{m_workspace, *m_work, m_history, m_caseFolder};
    Look* m_look = nullptr;
    CaseView* m_view = nullptr;
    JobView* m_survey = nullptr; ///< Stays behind a case that it has opened.
    bool m_closingAgreed = false;
};

} // namespace lt
