#include "pdf/save_report.h"

#include "base/files.h"
#include "datacheck/mpi_scripts.h"
#include "pdf/report_pdf.h"
#include "report/readings_csv.h"
#include "report/report_json.h"
#include "report/report_text.h"
#include "report/zip_archive.h"

#include <QCryptographicHash>
#include <QString>

namespace lt {
namespace {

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

Result<std::string> contentAs(FileFormat format, const CaseRecord& record,
                              const std::filesystem::path& caseFile, Paper paper)
{
    if (format == FileFormat::Text)
        return reportText(reportOf(record));
    if (format == FileFormat::Json)
        return reportJson(reportOf(record));
    if (format == FileFormat::Csv)
        return readingsCsv(record);

    auto caseContent = readFile(caseFile);
    if (!caseContent)
        return caseContent;
    const ArchivedFile attachment{"case.jsonl", std::move(*caseContent)};
    auto pdf = reportPdf(record, attachment, paper);
    if (!pdf || format == FileFormat::Pdf)
        return pdf;

    const Report report = reportOf(record);
    std::vector<ArchivedFile> files{{"report.pdf", std::move(*pdf)},
                                    {"report.txt", reportText(report)},
                                    {"report.json", reportJson(report)},
                                    {"readings.csv", readingsCsv(record)},
                                    attachment};
    if (!report.maintainersNote.empty())
        files.push_back({std::string(mpiProgramName), std::string(mpiProgram())});
    files.push_back({"SHA256SUMS", checksumsOf(files)});
    return zipOf(files);
}

} // namespace

Result<> saveReport(const CaseRecord& record, const std::filesystem::path& caseFile,
                    const std::filesystem::path& out, Paper paper)
{
    if (std::error_code eitherMissing; std::filesystem::equivalent(caseFile, out, eitherMissing))
        return badInput(out.string() + " is the case file itself.", "Choose another name for the report.");
    const auto format = formatOf(out);
    if (!format)
        return badInput("Can't tell from the name " + out.string() + " what kind of report to write.",
                        "End it with .pdf, .txt, .json, .csv or .zip.");
    const auto content = contentAs(*format, record, caseFile, paper);
    if (!content)
        return failure(content.error());
    return writeFileAtomically(out, *content);
}

bool needsPainting(const std::filesystem::path& out)
{
    const auto format = formatOf(out);
    return format == FileFormat::Pdf || format == FileFormat::Zip;
}

} // namespace lt
