#include "pdf/save_report.h"

#include "base/files.h"
#include "base/i18n.h"
#include "casefile/output_file.h"
#include "datacheck/mpi_scripts.h"
#include "pdf/bag_label.h"
#include "pdf/pdf_file.h"
#include "pdf/photos.h"
#include "pdf/report_pages.h"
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
    const ReportPages pages(source.record, choices.only, choices.paper);
    const Report& report = pages.report();
    return pdfOf(
        {.title = report.simulated ? i18n("SIMULATED %1", runningTitle(report)) : runningTitle(report),
         .pageSize = pageSizeOf(choices.paper),
         .pages = pages.count(),
         .paint = [&](QPainter& painter, int page) { pages.paint(painter, page); },
         .attachments = {{attachedCaseName, source.journal}}});
}

Result<std::string> reportZip(const OutgoingCase& source, const ReportChoices& choices)
{
    const CaseRecord& record = source.record;
    const Report report = reportOf(record, choices.only);
    std::vector<std::pair<std::string, Result<std::string>>> painted{
        {"report.pdf", reportPdf(source, choices)}};
    for (const PartToReturn& request : report.returns)
        if (report.returns.size() > 1)
            painted.emplace_back("request-" + std::string(nameOf(request.part)) + ".pdf",
                                 reportPdf(source, {choices.paper, request.part}));
    if (!report.returns.empty())
        painted.emplace_back("label.pdf", bagLabelPdf(report));

    std::vector<ArchivedFile> files;
    for (auto& [name, pdf] : painted) {
        if (!pdf)
            return pdf;
        files.push_back({name, std::move(*pdf)});
    }
    files.insert(files.end(), {{"report.txt", reportText(report)},
                               {"report.json", reportJson(report)},
                               {"report.schema.json", std::string(reportSchema())},
                               {"readings.csv", readingsCsv(record)},
                               {attachedCaseName, source.journal}});
    for (ArchivedFile& file : toolOutputFiles(record))
        files.push_back(std::move(file));
    for (const auto& photo : report.photos)
        files.push_back({photoFileName(photo.value), jpegOf(photo.value)});
    if (!report.maintainersNote.empty())
        files.push_back({std::string(mpiProgramName), std::string(mpiProgram())});
    files.push_back({"SHA256SUMS", checksumsOf(files)});
    return zipOf(files);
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
