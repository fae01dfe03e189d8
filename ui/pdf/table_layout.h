#pragma once

#include "pdf/page_flow.h"
#include "report/report.h"

namespace lt {

void addParagraph(PageFlow& flow, const std::string& text, const TextStyle& style, double inset = 0);

/// Nothing where there are no items.
void addBullets(PageFlow& flow, const std::string& title, const std::vector<std::string>& items);

/// A section's heading, on the same page as `following` of what it heads, which starts `between` below it.
void addHeading(PageFlow& flow, const std::string& title, double following = 40, double between = 0);

/// Rows stay whole and never alone on a page, where they can. Column headings repeat on each page.
void addTable(PageFlow& flow, const ReportTable& table);

/// Labelled values, three to a row, or two of several lines; an empty one is a line to write on.
void addFields(PageFlow& flow, const std::vector<ReportField>& fields, double inset);

} // namespace lt
