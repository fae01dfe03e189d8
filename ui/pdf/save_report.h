#pragma once

#include "pdf/paper.h"
#include "pdf/pdf_file.h"
#include "report/shipment.h"

#include <filesystem>

namespace lt {

struct ReportChoices {
    Paper paper = Paper::A4;
    std::optional<Part> only;                  ///< One part's request alone.
    bool bagLabel = false;                     ///< In place of the report, as a PDF.
    std::vector<std::filesystem::path> inputs; ///< Templates and photos, which the report must not replace.
    Audience audience = Audience::Vendor; ///< Of a PDF or a zip. One case's text is for the site's ticket.
};

/// Fails where saveReport() would refuse `out`.
Result<> checkReportFile(const std::filesystem::path& caseFile, const std::filesystem::path& out,
                         const ReportChoices& choices);

/// Writes the report of a case in the format that `out`'s extension names: .pdf, .txt, .json, .csv or .zip.
/// It leaves the whole report or `out` as it was.
Result<> saveReport(const OutgoingCase& source, const std::filesystem::path& out,
                    const ReportChoices& choices = {});

/// The same for one return of many parts, whose .csv is its packing list.
Result<> saveShipment(const Shipment& shipment, const std::filesystem::path& out,
                      const ReportChoices& choices = {});

/// The pages of a report's PDF, which refer to `source`.
PdfContent reportPages(const OutgoingCase& source, const ReportChoices& choices);

/// What the sender should know of a report that was saved as `out`, in whole sentences.
std::vector<std::string> warningsAbout(const OutgoingCase& source, const std::filesystem::path& out);
std::vector<std::string> warningsAbout(const Shipment& shipment, const std::filesystem::path& out);

/// Whether saving to `out` paints, which needs a QApplication and its thread. An offscreen one will do.
bool needsPainting(const std::filesystem::path& out);

} // namespace lt
