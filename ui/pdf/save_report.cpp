#include "pdf/save_report.h"

#include "base/files.h"
#include "base/i18n.h"
#include "casefile/output_file.h"
#include "datacheck/mpi_scripts.h"
#include "pdf/bag_label.h"
#include "pdf/pdf_file.h"
#include "pdf/photos.h"
#include "pdf/report_pages.h"
#include "pdf/shipment_pages.h"
#include "report/enclosures.h"
#include "report/paperwork.h"
#include "report/phrases.h"
#include "report/readings_csv.h"
#include "report/report_json.h"
#include "report/report_text.h"
#include "report/zip_archive.h"

#include <QCryptographicHash>
#include <QString>

#include <algorithm>
#include <memory>

namespace lt {
namespace {

constexpr const char* attachedCaseName = "case.jsonl";

enum class FileFormat { Pdf, Text, Json, Csv, Zip };
constexpr auto namesOf(FileFormat)
{
    return names(".pdf", ".txt", ".json", ".csv", ".zip");
}

std::optional<FileFormat> formatOf(const std::filesystem::path& out)
{
    return parseName<FileFormat>(QString::fromStdString(out.extension().string()).toLower().toStdString());
}

/// As `sha256sum --check` reads them.
std::string checksumsOf(const std::vector<ArchivedFile>& files)
{
    std::string sums;
    for (const auto& [name, content] : files) {
        const QByteArray hash = QCryptographicHash::hash(QByteArrayView(content), QCryptographicHash::Sha256);
        sums.append(hash.toHex().toStdString()).append("  ").append(name).append("\n");
    }
    return sums;
}

Result<std::string> reportPdf(const OutgoingCase& source, const ReportChoices& choices)
{
    return pdfOf(reportPages(source, choices));
}

Result<std::string> zipWithChecksums(std::vector<ArchivedFile> files)
{
    files.push_back({"SHA256SUMS", checksumsOf(files)});
    return zipOf(files);
}

/// The case, and all that it holds besides its report.
std::vector<ArchivedFile> evidenceFiles(const OutgoingCase& source)
{
    std::vector<ArchivedFile> files{{"readings.csv", readingsCsv(source.record)},
                                    {attachedCaseName, source.journal}};
    for (ArchivedFile& file : toolOutputFiles(source.record))
        files.push_back(std::move(file));
    for (const auto& [number, photo] : source.record.photos)
        files.push_back({photoFileName(photo.value), jpegOf(photo.value)});
    return files;
}

Result<std::string> reportZip(const OutgoingCase& source, const ReportChoices& choices)
{
    const Report report = reportOf(source.record, choices.only, choices.audience);
    std::vector<std::pair<std::string, Result<std::string>>> painted{
        {"report.pdf", reportPdf(source, choices)}};
    for (const PartToReturn& request : report.returns)
        if (report.returns.size() > 1)
            painted.emplace_back(
                "request-" + std::string(nameOf(request.part)) + ".pdf",
                reportPdf(source,
                          {.paper = choices.paper, .only = request.part, .audience = choices.audience}));
    if (!report.returns.empty())
        painted.emplace_back("label.pdf", bagLabelPdf(report));

    std::vector<ArchivedFile> files;
    for (auto& [name, pdf] : painted) {
        if (!pdf)
            return pdf;
        files.push_back({name, std::move(*pdf)});
    }
    files.insert(files.end(), {{"report.txt", reportText(report)},
                               {"report.json", reportJson(reportOf(source.record, choices.only))},
                               {"report.schema.json", std::string(reportSchema())}});
    std::ranges::move(evidenceFiles(source), std::back_inserter(files));
    if (!report.maintainersNote.empty())
        files.push_back({std::string(mpiProgramName), std::string(mpiProgram())});
    return zipWithChecksums(std::move(files));
}

Result<std::string> shipmentAs(FileFormat format, const Shipment& shipment, const ReportChoices& choices)
{
    if (format == FileFormat::Text)
        return shipmentText(shipment);
    if (format == FileFormat::Json)
        return shipmentJson(shipment);
    if (format == FileFormat::Csv)
        return packingListCsv(shipment);
    auto pdf = pdfOf(shipmentPages(shipment, choices));
    if (!pdf || format == FileFormat::Pdf)
        return pdf;
    std::vector<ArchivedFile> files{{"return.pdf", std::move(*pdf)},
                                    {"return.txt", shipmentText(shipment)},
                                    {"packing-list.csv", packingListCsv(shipment)}};
    for (std::size_t number = 0; const OutgoingCase& each : shipment.cases) {
        const std::string folder = enclosureName(each.record, ++number) + "/";
        for (ArchivedFile& file : evidenceFiles(each))
            files.push_back({folder + file.name, std::move(file.content)});
    }
    return zipWithChecksums(std::move(files));
}

Result<std::string> contentAs(FileFormat format, const OutgoingCase& source, const ReportChoices& choices)
{
    switch (format) {
    case FileFormat::Text:
        return reportText(reportOf(source.record, choices.only));
    case FileFormat::Json:
        return reportJson(reportOf(source.record, choices.only));
    case FileFormat::Csv:
        return readingsCsv(source.record);
    case FileFormat::Zip:
        return reportZip(source, choices);
    case FileFormat::Pdf:
        break;
    }
    return choices.bagLabel ? bagLabelPdf(reportOf(source.record, choices.only)) : reportPdf(source, choices);
}

} // namespace

Result<> checkReportFile(const std::filesystem::path& caseFile, const std::filesystem::path& out,
                         const ReportChoices& choices)
{
    if (std::error_code eitherMissing; std::filesystem::equivalent(caseFile, out, eitherMissing))
        return badInput(i18n("%1 is the case file itself.", out.string()),
                        i18n("Choose another name for the report."));
    const auto format = formatOf(out);
    if (!format)
        return badInput(i18n("Can't tell from the name %1 what kind of report to write.", out.string()),
                        i18n("End it with .pdf, .txt, .json, .csv or .zip."));
    if (choices.bagLabel && format != FileFormat::Pdf)
        return badInput(i18n("A bag label is a PDF."),
                        i18n("End its name with .pdf. A zip holds the label anyway."));
    return checkOutputFile(out, choices.inputs);
}

Result<> saveReport(const OutgoingCase& source, const std::filesystem::path& out,
                    const ReportChoices& choices)
{
    if (auto allowed = checkReportFile(source.path, out, choices); !allowed)
        return allowed;
    const auto content = contentAs(formatOf(out).value_or(FileFormat::Pdf), source, choices);
    if (!content)
        return failure(content.error());
    return writeFileAtomically(out, *content);
}

Result<> saveShipment(const Shipment& shipment, const std::filesystem::path& out,
                      const ReportChoices& choices)
{
    for (const OutgoingCase& each : shipment.cases)
        if (auto allowed = checkReportFile(each.path, out, choices); !allowed)
            return allowed;
    return shipmentAs(formatOf(out).value_or(FileFormat::Pdf), shipment, choices)
        .and_then([&](const std::string& content) { return writeFileAtomically(out, content); });
}

PdfContent reportPages(const OutgoingCase& source, const ReportChoices& choices)
{
    const auto pages =
        std::make_shared<const ReportPages>(source.record, choices.only, choices.paper, choices.audience);
    const Report& report = pages->report();
    return {.title = report.simulated ? i18n("SIMULATED %1", runningTitle(report)) : runningTitle(report),
            .pageSize = pageSizeOf(choices.paper),
            .pages = pages->count(),
            .paint = [pages](QPainter& painter, int page) { pages->paint(painter, page); },
            .attachments = {{attachedCaseName, source.journal}}};
}

std::vector<std::string> warningsAbout(const Shipment& shipment, const std::filesystem::path& out)
{
    std::vector<std::string> warnings = doubtsAbout(shipment);
    for (const OutgoingCase& each : shipment.cases)
        for (std::string& warning : warningsAbout(each, out))
            if (std::ranges::count(warnings, warning) == 0)
                warnings.push_back(std::move(warning));
    return warnings;
}

std::vector<std::string> warningsAbout(const OutgoingCase& source, const std::filesystem::path& out)
{
    std::vector<std::string> warnings;
    if (needsPainting(out))
        warnings.push_back(fontWarning(reportText(reportOf(source.record))));
    if (source.photosLeftOut)
        warnings.emplace_back(i18n("The photos were left out, since masking can't see into them."));
    if (source.record.opening.masked && !source.record.photos.empty() && needsPainting(out))
        warnings.emplace_back(
            i18n("The photos are not masked: look for names on labels and screens in them."));
    if (source.record.opening.masked &&
        (!typedValue(source.record, notesKey).empty() || !source.record.messages.empty()))
        warnings.push_back(i18n("In notes and messages, a bare name that the case knows from nowhere else is "
                                "not masked: read them before sending."));
    const QString name = QString::fromStdString(out.filename().string());
    for (const Alias& each : source.aliases)
        if (name.contains(QString::fromStdString(each.name), Qt::CaseInsensitive))
            warnings.push_back(
                i18n("The file's own name gives away %1: rename it before sending it.", each.name));
    std::erase(warnings, "");
    return warnings;
}

bool needsPainting(const std::filesystem::path& out)
{
    const auto format = formatOf(out);
    return format == FileFormat::Pdf || format == FileFormat::Zip;
}

} // namespace lt
