#pragma once

#include "window/case_opening.h"
#include "window/workspace.h"

#include <QStackedWidget>

namespace lt {

class CaseView;
class JobView;
class Look;
class StartPage;

/// What the command line asks of the window. With nothing, it shows the start page.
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
    std::filesystem::path inventory; ///< Empty for the site's.
};

/// The start page, or the one case that is open.
class MainWindow : public QStackedWidget {
    Q_OBJECT

public:
    explicit MainWindow(const Launch& launch);
    ~MainWindow() override;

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
    void returnToStart(QWidget* from);
    void practise(const std::string& scenario);
    void reopen(const std::filesystem::path& file);
    std::filesystem::path fileForNewCase(const std::string& subject) const;
    /// Reads the inventory, and says on the start page where that fails.
    bool readInventory();
    void enter(OpenedCase opened);
    void leave();
    /// Of the case or the job that is in view.
    QStringList costsOfClosing() const;

    Settings m_settings;
    std::filesystem::path m_caseFolder;
    std::string m_pastedText; ///< For the next case on nodes.
    std::shared_ptr<records::CaseIndex> m_history;
    std::shared_ptr<const records::Inventory> m_inventory;
    std::pair<std::string, std::string> m_share; ///< Where and with whom, for the first case.
    Workspace m_workspace{this};
    StartPage* m_start;
    Look* m_look = nullptr;
    CaseView* m_view = nullptr;
    JobView* m_survey = nullptr; ///< Stays behind a case that it has opened.
    bool m_closingAgreed = false;
};

} // namespace lt
