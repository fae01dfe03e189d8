#pragma once

#include "pdf/page_flow.h"
#include "report/report.h"

namespace lt {

/// The page that stands alone: one request, or the head of a service report. It always fits one page.
struct SummarySheet {
    PageFlow flow;
    double scale = 1;
    bool hasReasons = false;

    void paint(QPainter& painter) const;
};

/// `request` is null for a service report. The sheet refers to `report`.
SummarySheet summarySheet(const Report& report, const PartToReturn* request, QSizeF body);

/// All that a sheet says, with nothing shortened.
void addSummaryInFull(PageFlow& flow, const Report& report, const PartToReturn* request);

} // namespace lt
