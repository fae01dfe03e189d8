#pragma once

#include "records/repeats.h"

#include <QTableView>

#include <set>

namespace lt {

/// All that the returns page shows. It is made off the window's thread.
struct ReturnsList {
    std::vector<records::ReturnRow> rows;
    std::vector<records::Repeat> repeats;
    std::set<std::string> racks;
    std::set<std::string> vendors;
};

ReturnsList returnsListOf(std::vector<records::CaseSummary> cases);

class ReturnsModel;

/// The condemned parts. Only the rows in view are ever worded.
class ReturnsTable : public QTableView {
    Q_OBJECT

public:
    ReturnsTable();

    const ReturnsList& list() const;
    /// The selected parts stay selected.
    void showList(ReturnsList list);
    /// `repeat` is the text of one of the repeats, or empty.
    void setFilter(records::ReturnFilter filter, std::string repeat);
    /// Takes the new numbers and states of a case's parts, ahead of the next list.
    void takeStatuses(const std::vector<records::CaseSummary>& cases);

    /// In the table's order. They last until the next list.
    std::vector<const records::ReturnRow*> shown() const;
    std::vector<const records::ReturnRow*> selected() const;

signals:
    void choiceChanged();

protected:
    void selectionChanged(const QItemSelection& added, const QItemSelection& removed) override;

private:
    using RowKey = std::tuple<std::string, Instant, Part, int>;

    void keepChoice();
    void restoreChoice();

    ReturnsModel* m_model;
    std::set<RowKey> m_kept;
    int m_scrolled = 0;
    bool m_rearranging = false;
};

} // namespace lt
