#pragma once

#include "report/report.h"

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

ReportTable endsTable(const Report& report);
ReportTable trialsTable(const Report& report);

/// Latency, data checks, counters that rose, what could be measured, findings, the timeline and the rest.
std::vector<ReportTable> supportingTables(const Report& report);

/// "Confidence 99.3%. Issued 2031-03-04 12:05:27 UTC."; empty while the case is open.
std::string verdictLine(const Report& report);

/// Names the spares that proved faulty; empty where none did.
std::string badSparesLine(const Report& report);

/// A field's value with its remark; empty where it is a blank.
std::string fieldText(const ReportField& field);

} // namespace lt
