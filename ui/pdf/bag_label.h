#pragma once

#include "base/result.h"
#include "report/report.h"

#include <QPageSize>

class QPainter;

namespace lt {

QPageSize bagLabelSize();

/// At the painter's origin. `item` is its number on a packing list, or 0.
void paintBagLabel(QPainter& painter, const Report& report, const PartToReturn& request, int item = 0);

/// A PDF with a label of 100 by 62 mm for each part to return. Needs a QApplication.
Result<std::string> bagLabelPdf(const Report& report);

} // namespace lt
