#include "report/site_details.h"

#include "base/files.h"
#include "base/i18n.h"
#include "base/json.h"
#include "base/text.h"
#include "report/paperwork.h"

#include <algorithm>

namespace lt {
namespace {

constexpr int siteFormat = 1;
constexpr const char* siteFileName = "site.json";
constexpr auto siteKeys = names("technician", "company", "contact", "ship_to", "contract");

} // namespace

void fields(auto& io, SiteDetails& details)
{
    io("paperwork", details.paperwork);
    io.defaulted("template", details.templateId);
    io.defaulted("paper", details.paper);
    io.defaulted("mask", details.mask);
}

void SiteDetails::take(const std::map<std::string, std::string>& values)
{
    for (const auto& [key, value] : values)
        if (std::ranges::count(siteKeys, key) > 0)
            paperwork[key] = value;
    std::erase_if(paperwork, [](const auto& field) { return field.second.empty(); });
}

std::map<std::string, std::string> SiteDetails::lackingIn(const CaseRecord& record) const
{
    std::map<std::string, std::string> lacking;
    for (const PaperworkField& field : referenceFields(record, std::nullopt))
        if (paperwork.contains(field.key) && !record.paperwork.contains(field.key) &&
            !record.paperworkEmptied.contains(field.key))
            lacking[field.key] = paperwork.at(field.key);
    return lacking;
}

Result<SiteDetails> loadSiteDetails()
{
    const auto files = configFiles(siteFileName);
    if (files.empty())
        return SiteDetails();
    const auto text = readFile(files.back(), largestSettingsFile);
    if (!text)
        return failure(text.error());
    try {
        const json::Value document = json::parse(*text);
        json::expect(document.is_object() && document.value("format", json::Value()) == siteFormat,
                     "format 1");
        return json::decoded<SiteDetails>(document);
    } catch (const json::Error& error) {
        return badInput(i18n("The site's details in %1 can't be used: %2.", files.back().string(),
                             printable(error.what())),
                        i18n("Mend or remove the file."));
    }
}

Result<> saveSiteDetails(const SiteDetails& details)
{
    json::Value document{{"format", siteFormat}};
    document.update(json::encode(details));
    std::error_code toldByTheWrite;
    std::filesystem::create_directories(userConfigFolder(), toldByTheWrite);
    return writeFileAtomically(userConfigFolder() / siteFileName, json::dump(document, 2) + "\n");
}

} // namespace lt
