#pragma once

#include "records/case_index.h"
#include "records/inventory.h"
#include "window/workspace.h"
#include "work/intake.h"
#include "work/work_rows.h"

namespace lt {

class WorkPage;

/// Keeps the work list and its page up with the cases, and sees to those that run out of view.
class Workbench : public QObject {
    Q_OBJECT

public:
    Workbench(Workspace& workspace, WorkPage& page, std::shared_ptr<records::CaseIndex> history,
              std::filesystem::path caseFolder);

    bool hasWork() const { return !m_list.items.empty(); }
    /// Reads the list and the cases again, which another window may have changed.
    void reload();
    void useInventory(std::shared_ptr<const records::Inventory> inventory)
    {
        m_inventory = std::move(inventory);
    }
    SiteRecords site() const { return {m_inventory, m_history, m_board}; }
    /// Null while no case is in view.
    void setInView(const OpenCase* openCase) { m_inView = openCase; }

    /// `finished` has the keys of those that come with a verdict.
    void add(work::Intake intake, std::set<std::string> finished = {});
    /// Puts the case's link on the list, unless it is there.
    void keep(OpenCase& openCase);
    void noteStart(const work::Item& item, const OpenCase& openCase);
    /// The file of an unfinished case on that link; empty where there is none.
    std::filesystem::path unfinishedCaseOn(work::Item link);
    /// Its view must be gone.
    void close(const OpenCase& openCase);

signals:
    /// How many cases out of view wait for a person, and whether one has just begun to.
    void waitingCounted(int cases, bool isNews);

private:
    void takeList(work::WorkList list);
    void follow();
    void closeThoseAtRest();
    std::vector<work::LiveCase> liveCases() const;
    std::vector<work::Row> rows();
    /// Says on the page where it fails.
    bool change(const std::function<Result<>(work::WorkList&)>& edit);
    void setOwner(const std::vector<work::Row>& chosen, const std::string& owner);
    void takeOff(const std::vector<work::Row>& chosen);
    void handOver(const std::filesystem::path& file);
    void takeOver(const std::filesystem::path& file);

    struct Followed {
        work::LiveCase shown;
        int revision = -1;
    };

    Workspace& m_workspace;
    WorkPage& m_page;
    std::shared_ptr<records::CaseIndex> m_history;
    std::filesystem::path m_caseFolder;
    std::shared_ptr<const records::Inventory> m_inventory;
    std::shared_ptr<ClaimBoard> m_board = std::make_shared<ClaimBoard>();
    const OpenCase* m_inView = nullptr;
    work::WorkList m_list;
    std::map<const OpenCase*, Followed> m_followed;
    records::Cases m_storedFrom; ///< What m_stored was picked from.
    std::vector<records::CaseSummary> m_stored;
    std::vector<records::CaseSummary> m_justClosed; ///< Until the index has read them.
    QTimer m_timer{this};
};

} // namespace lt
