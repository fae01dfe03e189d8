#pragma once

#include "pages/page.h"
#include "pages/returns/returns_table.h"
#include "pdf/save_report.h"
#include "records/case_index.h"

#include <QElapsedTimer>

#include <future>

class QCheckBox;
class QComboBox;
class QLabel;
class QLineEdit;
class QPushButton;

namespace lt {

class Notice;
class ReturnsFilters;

/// The returns desk: every condemned part, how far its return has come, and one return for many.
class ReturnsPage : public Page {
    Q_OBJECT

public:
    /// Files are offered to be saved in `caseFolder`.
    ReturnsPage(std::shared_ptr<records::CaseIndex> index, std::filesystem::path caseFolder);

    /// A case that is open in this window holds its file, so what is set here must go through its session.
    void setOpenCaseWriter(records::OpenCaseWriter writer) { m_openCases = std::move(writer); }

signals:
    void openAsked(const std::filesystem::path& caseFile);

protected:
    void showEvent(QShowEvent* event) override;

private:
    struct Prepared {
        std::shared_ptr<const Shipment> shipment;
        ReportChoices choices;
        std::vector<std::string> remarks; ///< What was left out.
    };

    QLayout* makeEditRow();
    void addButtons();

    void followIndex();
    void applyFilter();
    void showCounts();
    void showChoice();
    void applyChange();
    void openSelected();

    void askForFile(const QString& stem, const QString& suffix, const QString& description,
                    void (ReturnsPage::*save)(const std::filesystem::path&));
    void exportSheet(const std::filesystem::path& file);
    Result<Prepared> prepareReturn() const;
    void saveReturn(const std::filesystem::path& file);
    void printReturn();

    std::shared_ptr<records::CaseIndex> m_index;
    std::filesystem::path m_folder;
    records::OpenCaseWriter m_openCases;
    int m_revision = -1;
    bool m_whole = false; ///< The table has every case.
    bool m_nextIsWhole = false;
    QElapsedTimer m_sinceLoad;
    std::future<ReturnsList> m_next;

    Notice* m_notice;
    QLabel* m_counts;
    QComboBox* m_repeats;
    ReturnsFilters* m_filters;
    ReturnsTable* m_table;
    QLabel* m_chosen;
    QLineEdit* m_rmaNumber;
    QComboBox* m_state;
    QString m_sharedNumber; ///< What those two showed before any typing.
    int m_sharedState = 0;
    bool m_dateRefused = false;
    QCheckBox* m_mask;
    QPushButton* m_open;
    QPushButton* m_export;
    QList<QWidget*> m_needSelection;
};

} // namespace lt
