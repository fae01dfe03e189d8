#pragma once

#include "report/report.h"

namespace lt {

/// Plain text to paste into a ticket or print in a terminal. It doesn't rely on a fixed-width font.
std::string reportText(const Report& report);

/// The outcome in a few lines: the verdict, the parts with their numbers, why, and what to do.
std::string ticketText(const Report& report);

/// What heads the text of several reports.
std::string coverSheetText(const std::string& title, const std::string& request,
                           const std::vector<ReportField>& fields, const ReportTable& table);

} // namespace lt
