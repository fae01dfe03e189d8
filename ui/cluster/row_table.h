#pragma once

#include <QHeaderView>
#include <QTableView>

namespace lt {

/// Makes a table a list of one-line rows, which are chosen whole.
inline void showAsRows(QTableView& table, int rowHeight)
{
    table.setSelectionBehavior(QTableView::SelectRows);
    table.setTabKeyNavigation(false);
    table.setShowGrid(false);
    table.setWordWrap(false);
    table.setAlternatingRowColors(true);
    table.horizontalHeader()->setHighlightSections(false);
    table.verticalHeader()->hide();
    // Sizing anything to its contents would word every row.
    table.verticalHeader()->setSectionResizeMode(QHeaderView::Fixed);
    table.verticalHeader()->setDefaultSectionSize(rowHeight);
}

} // namespace lt
