#pragma once

#include "pdf/pdf_file.h"
#include "pdf/save_report.h"

namespace lt {

/// The cover, the packing list, the labels and each part's proof; or with `choices.bagLabel`, the labels
/// alone. It refers to `shipment`. Needs a QApplication.
PdfContent shipmentPages(const Shipment& shipment, const ReportChoices& choices);

} // namespace lt
