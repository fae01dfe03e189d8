#include "base/text.h"
#include "casefile/case_file.h"
#include "cli/commands.h"
#include "cli/terminal.h"
#include "pdf/save_report.h"
#include "report/paperwork.h"
#include "report/report_json.h"
#include "report/report_text.h"

#include <QApplication>
#include <QLoggingCategory>
#include <fmt/core.h>

#include <algorithm>

namespace lt::cli {
namespace {

void warn(const std::string& text)
{
    fmt::print(stderr, "linktriage-cli: {}\n", printable(text));
}

Result<event::PaperworkSet> changesOf(const std::vector<std::string>& assignments, const CaseRecord& record)
{
    event::PaperworkSet changes;
    for (const std::string& assignment : assignments) {
        const auto equals = assignment.find('=');
        if (equals == 0 || equals == std::string::npos)
            return badInput(fmt::format("--set {} names no field and value.", assignment),
                            "Write it as --set ticket=12345.");
        const std::string key = assignment.substr(0, equals);
        const auto& fields = paperworkFields();
        if (std::none_of(fields.begin(), fields.end(),
                         [&](const PaperworkField& field) { return field.key == key; }))
            warn(fmt::format("\"{}\" is not one of the usual fields; the report shows it as it is.", key));
        changes.values[key] = assignment.substr(equals + 1);
    }
    return record.changesAmong(changes);
}

} // namespace

Result<> show(const std::filesystem::path& caseFile, bool json)
{
    return readCase(caseFile).and_then([json](const CaseRecord& record) {
        const Report report = reportOf(record);
        return printLine(std::string(trimmed(json ? reportJson(report) : printable(reportText(report)))));
    });
}

Result<> report(const ReportOptions& options)
{
    const auto paper = parseName<Paper>(options.paper);
    if (!paper)
        return badInput(fmt::format("There is no paper size \"{}\".", options.paper), "Choose a4 or letter.");
    auto record = readCase(options.caseFile);
    if (!record)
        return failure(record.error());
    const auto changes = changesOf(options.assignments, *record);
    if (!changes)
        return failure(changes.error());
    if (!changes->values.empty()) {
        const Event event{std::max(steadyNow(), record->lastAt), *changes};
        record->apply(event);
        if (const auto kept =
                CaseFile::open(options.caseFile).and_then([&](CaseFile file) { return file.append(event); });
            !kept)
            warn("The fields go into this report, but not into the case. " + kept.error().cause);
    }

    std::array<char, 16> name{"linktriage-cli"};
    std::array<char*, 2> arguments{name.data(), nullptr};
    int count = 1;
    std::optional<QApplication> painter;
    if (needsPainting(options.out)) {
        qputenv("QT_QPA_PLATFORM", "offscreen");
        qunsetenv("QT_QPA_PLATFORMTHEME");                         // a desktop's theme would want its display
        QLoggingCategory::setFilterRules("default.warning=false"); // such as about XDG_RUNTIME_DIR
        painter.emplace(count, arguments.data());
    }
    return saveReport(*record, options.caseFile, options.out, *paper);
}

} // namespace lt::cli
