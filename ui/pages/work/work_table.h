#pragma once

#include "work/common_suspects.h"

#include <QTableView>

class QSortFilterProxyModel;
class QStandardItemModel;

namespace lt {

/// The work list's rows. What is chosen stays chosen while they change.
class WorkTable : public QTableView {
    Q_OBJECT

public:
    enum Column { Rack, Unit, Link, Cable, SwitchPort, Suspect, State, Owner, Due, Columns };

    WorkTable();

    void showRows(const std::vector<work::Row>& rows, const std::vector<work::CommonSuspect>& suspects);
    /// Shows the rows that have `text` in some column.
    void setFilter(const QString& text);
    /// The keys of their items.
    std::vector<std::string> chosen() const;
    void choose(const std::string& key);

    /// "A", "B", ...: what a common suspect's links are marked with.
    static QString markOf(std::size_t suspect);

private:
    void fill(int row, const work::Row& shown, const QString& marks);

    QStandardItemModel* m_cells;
    QSortFilterProxyModel* m_arranged;
};

} // namespace lt
