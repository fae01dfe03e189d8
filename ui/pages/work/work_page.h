#pragma once

#include "pages/page.h"
#include "work/work_rows.h"

#include <filesystem>

class QLabel;
class QLineEdit;
class QPlainTextEdit;
class QPushButton;

namespace lt {

class Notice;
class WorkTable;

/// The links of a shift: how each stands, and which needs hands next.
class WorkPage : public Page {
    Q_OBJECT

public:
    using Rows = std::vector<work::Row>;

    /// Shifts are saved in, and opened from, `caseFolder` unless the user goes elsewhere.
    explicit WorkPage(std::filesystem::path caseFolder);

    void showRows(Rows rows, bool stillReading);
    /// Those that are left; nothing for a part that isn't counted.
    void showSpares(const EnumMap<Part, std::optional<int>>& spares);
    void choose(const std::string& key);
    void clearHosts();
    Notice& notice() const { return *m_notice; }

signals:
    void hostsAsked(const std::string& hosts);
    void surveyAsked();
    void pasteAsked();
    void returnsAsked();
    void openAsked(const lt::work::Row& row);
    /// Without leaving this page: go on with those that are not connected, and recheck those on watch.
    void connectAsked(const lt::WorkPage::Rows& rows);
    void ownerAsked(const lt::WorkPage::Rows& rows, const std::string& owner);
    void takeOffAsked(const lt::WorkPage::Rows& rows);
    void sparesCounted(const std::map<std::string, int>& spares);
    void handOverAsked(const std::filesystem::path& file);
    void takeOverAsked(const std::filesystem::path& file);

private:
    void addIntake();
    void addButtons();
    QPushButton* makeMoreButton();
    void showChoice();
    void askForOwner();
    void askForSpares();
    void askForShiftFile(bool toSave);
    Rows chosen() const;
    Rows rowsThatAre(work::Standing standing) const;
    /// The chosen ones that can be connected, or with none of those, all that are not connected.
    Rows rowsToConnect() const;

    std::filesystem::path m_caseFolder;
    Rows m_rows;
    EnumMap<Part, std::optional<int>> m_spares;
    Notice* m_notice;
    QLineEdit* m_hosts;
    QLabel* m_next;
    QPushButton* m_goToNext;
    WorkTable* m_table;
    QLabel* m_detail;
    QPlainTextEdit* m_suspects;
    QPushButton* m_countSpares;
    QPushButton* m_recheck;
    QPushButton* m_connect;
    QPushButton* m_open;
    std::vector<QAction*> m_needChoice;
};

} // namespace lt
