#include "base/text.h"
#include "casefile/case_file.h"
#include "cli/commands.h"
#include "cli/report_options.h"
#include "cli/terminal.h"
#include "pdf/photos.h"
#include "pdf/save_report.h"
#include "report/paperwork.h"
#include "report/report_json.h"
#include "report/report_text.h"
#include "report/site_details.h"
#include "report/templates.h"

#include <QApplication>
#include <QLoggingCategory>
#include <fmt/core.h>

#include <algorithm>

namespace lt::cli {
namespace {

/// The file and the caption of FILE[=CAPTION].
std::pair<std::string, std::string> photoNamedBy(const std::string& argument)
{
    std::error_code notThere;
    const auto equals = std::filesystem::exists(argument, notThere) ? std::string::npos : argument.find('=');
    return {argument.substr(0, equals), equals == std::string::npos ? "" : argument.substr(equals + 1)};
}

/// What the options add to a case. Nothing is written until all of it is known to be good.
class CaseAdditions {
public:
    explicit CaseAdditions(CaseRecord record) : m_record(std::move(record)) {}

    const CaseRecord& record() const { return m_record; }

    Result<> chooseTemplate(const std::string& id, std::optional<Part> part)
    {
        return loadTemplate(id).map([&](const VendorTemplate& vendor) {
            const std::map<std::optional<Part>, VendorTemplate> alone{{part, vendor}};
            if (part ? templateFor(m_record, *part) != vendor : m_record.templates != alone)
                add(event::TemplateChosen{part, vendor});
        });
    }

    Result<> setFields(const std::vector<std::string>& assignments, const SiteDetails& site)
    {
        event::PaperworkSet given;
        for (const std::string& assignment : assignments) {
            const auto equals = assignment.find('=');
            if (equals == 0 || equals == std::string::npos)
                return badInput(fmt::format("--set {} names no field and value.", assignment),
                                "Write it as --set ticket=12345.");
            const std::string key = assignment.substr(0, equals);
            if (!isKnownField(m_record, key))
                warn(
                    fmt::format("\"{}\" is not one of the usual fields; the report shows it as it is.", key));
            given.values[key] = trimmed(std::string_view(assignment).substr(equals + 1));
        }
        event::PaperworkSet changes = m_record.changesAmong(given);
        std::vector<std::string> remembered;
        for (const auto& [key, value] : site.lackingIn(m_record)) {
            changes.values[key] = given.values.contains(key) ? given.values[key] : value;
            if (!given.values.contains(key))
                remembered.push_back(key);
        }
        if (!remembered.empty())
            warn(fmt::format("Filled in from the site's remembered details: {}.", listText(remembered)));
        if (!changes.values.empty())
            add(changes);
        return {};
    }

    Result<> changePhotos(const ReportOptions& options)
    {
        for (const int number : options.photosToRemove) {
            if (!m_record.photos.contains(number))
                return badInput(fmt::format("The case has no photo {}.", number),
                                "linktriage-cli show lists its photos.");
            add(event::Photo{.number = number, .removed = true});
        }
        for (const std::string& argument : options.photos) {
            const auto [file, caption] = photoNamedBy(argument);
            auto photo = photoFrom(file, m_record);
            if (!photo)
                return failure(photo.error());
            photo->caption = caption;
            addPhotoOnce(std::move(*photo));
        }
        return {};
    }

    /// Returns the events that the file couldn't take.
    std::vector<Event> writeTo(const std::filesystem::path& caseFile) const
    {
        if (m_events.empty())
            return {};
        auto next = m_events.begin();
        const auto kept = CaseFile::open(caseFile).and_then([&](CaseFile file) -> Result<> {
            for (; next != m_events.end(); ++next)
                if (auto written = file.append(*next); !written)
                    return written;
            return {};
        });
        if (!kept)
            warn("The changes go into this report, but not into the case. " + kept.error().cause);
        return {next, m_events.end()};
    }

private:
    void add(EventKind what)
    {
        m_record.apply(m_events.emplace_back(Event{std::max(steadyNow(), m_record.lastAt), std::move(what)}));
    }

    /// The same command is often run again, for another format.
    void addPhotoOnce(event::Photo photo)
    {
        for (const auto& [number, known] : m_record.photos) {
            if (known.value.jpegBase64 != photo.jpegBase64)
                continue;
            if (!photo.caption.empty() && photo.caption != known.value.caption)
                add(event::Photo{number, photo.caption});
            return;
        }
        add(std::move(photo));
    }

    CaseRecord m_record;
    std::vector<Event> m_events;
};

Result<ReportChoices> choicesOf(const ReportOptions& options, const CaseRecord& record,
                                const SiteDetails& site)
{
    const auto paper = parseName<Paper>(options.paper.empty() ? site.paper : options.paper);
    if (!paper && !options.paper.empty())
        return badInput(fmt::format("There is no paper size \"{}\".", options.paper), "Choose a4 or letter.");
    ReportChoices choices{paper.value_or(Paper::A4),
                          parseName<Part>(options.part),
                          options.label,
                          {fileOfTemplate(options.templateId), fileOfTemplate(site.templateId)}};
    for (const std::string& argument : options.photos)
        choices.inputs.emplace_back(photoNamedBy(argument).first);
    std::vector<std::string> returned;
    for (const Part part : returnedParts(record))
        returned.emplace_back(nameOf(part));
    if (!options.part.empty() && std::ranges::count(returned, options.part) == 0)
        return badInput(fmt::format("This case does not return \"{}\".", options.part),
                        returned.empty() ? "Leave --part out."
                                         : fmt::format("Choose {}.", choiceText(returned)));
    return choices;
}

Result<> gather(CaseAdditions& additions, const ReportOptions& options, const SiteDetails& site,
                std::optional<Part> only)
{
    if (!options.templateId.empty()) {
        if (auto chosen = additions.chooseTemplate(options.templateId, only); !chosen)
            return chosen;
    } else if (!site.templateId.empty() && additions.record().templates.empty() &&
               !returnedParts(additions.record()).empty()) {
        if (const auto chosen = additions.chooseTemplate(site.templateId, std::nullopt); !chosen)
            warn("The remembered template is not used. " + chosen.error().text());
    }
    return additions.setFields(options.assignments, site).and_then([&] {
        return additions.changePhotos(options);
    });
}

Result<> remember(SiteDetails site, const ReportOptions& options, const CaseRecord& record)
{
    if (record.simulated()) {
        warn("Nothing is remembered from a practice case.");
        return {};
    }
    site.mask = options.mask.value_or(site.mask);
    for (const std::string& key : record.paperworkEmptied)
        site.take({{key, ""}});
    site.take(record.paperwork);
    if (options.templateId.find('/') != std::string::npos || options.templateId.ends_with(".json"))
        site.templateId = std::filesystem::absolute(options.templateId);
    else if (!options.templateId.empty())
        site.templateId = options.templateId;
    if (!options.paper.empty())
        site.paper = options.paper;
    return saveSiteDetails(site);
}

void adviseSender(const OutgoingCase& source, const ReportOptions& options, std::optional<Part> only)
{
    const Report report = reportOf(source.record, only);
    std::vector<std::string> missing;
    for (const ReportField& field : missingFields(report))
        missing.push_back(field.key);
    if (report.rma && !missing.empty())
        warn(fmt::format("Still missing: {}. Add each with --set KEY=VALUE.", listText(missing)));
    for (const std::string& reminder : remindersOf(report))
        warn(reminder);
    for (const auto& [alias, name] : source.aliases)
        warn(fmt::format("{} stands for {}.", alias, name));
    for (const std::string& warning : warningsAbout(source, options.out))
        warn(warning);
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
    auto record = readCase(options.caseFile);
    if (!record)
        return failure(record.error());
    auto site = loadSiteDetails();
    if (!site && options.remember)
        return failure(site.error());
    if (!site)
        warn(std::exchange(site, SiteDetails()).error().text() +
             (options.mask ? "" : " If it asks for masking, that is not done: give --mask."));
    const auto choices = choicesOf(options, *record, *site);
    if (!choices)
        return failure(choices.error());
    if (auto allowed = checkReportFile(options.caseFile, options.out, *choices); !allowed)
        return allowed;

    std::array<char, 16> name{"linktriage-cli"};
    std::array<char*, 2> arguments{name.data(), nullptr};
    int count = 1;
    std::optional<QApplication> painter;
    if (needsPainting(options.out) || !options.photos.empty()) {
        qputenv("QT_QPA_PLATFORM", "offscreen");
        qunsetenv("QT_QPA_PLATFORMTHEME");                   // a desktop's theme would want its display
        QLoggingCategory::setFilterRules("*.warning=false"); // such as about XDG_RUNTIME_DIR
        painter.emplace(count, arguments.data());
    }

    CaseAdditions additions(std::move(*record));
    if (auto gathered = gather(additions, options, *site, choices->only); !gathered)
        return gathered;
    const auto source = outgoingCase(options.caseFile, additions.writeTo(options.caseFile),
                                     maskingFor(options.mask.value_or(site->mask), options.keepPhotos));
    if (!source)
        return failure(source.error());
    if (auto saved = saveReport(*source, options.out, *choices); !saved)
        return saved;
    if (site->mask && !options.mask)
        warn("Names are masked, as the site's remembered details ask. --no-mask shows them.");
    adviseSender(*source, options, choices->only);
    return options.remember ? remember(*site, options, additions.record()) : Result<>();
}

Result<> showTemplates(const std::string& id)
{
    if (!id.empty())
        return loadTemplate(id)
            .and_then([&](const VendorTemplate&) { return templateText(id); })
            .and_then(
                [](const std::string& text) { return printLine(std::string(trimmed(printable(text)))); });
    std::string list;
    for (const std::string& each : templateIds()) {
        const auto vendor = loadTemplate(each);
        list += fmt::format("{:<12} {}\n", each, vendor ? vendor->name : vendor.error().cause);
    }
    return printLine(printable(list) + "No vendor has issued or approved any of these.");
}

} // namespace lt::cli
