#pragma once

#include <string>
#include <vector>

namespace lt {

struct TableColumn {
    std::string heading;
    int share = 1; ///< Of the width, against the other columns.
    bool numeric = false;
};

struct TableRow {
    std::vector<std::string> cells;
    std::string detail; ///< Sentences that run under the whole row. May be empty.
};

/// A part of a report in words, so that the text and the PDF say the same. Left out where it has no rows.
struct ReportTable {
    std::string title;
    std::vector<TableColumn> columns;
    std::vector<TableRow> rows;
    std::string footnote;
};

} // namespace lt
