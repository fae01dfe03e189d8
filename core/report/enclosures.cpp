#include "report/enclosures.h"

#include "base/i18n.h"
#include "base/text.h"
#include "report/network_text.h"
#include "report/paperwork.h"
#include "report/phrases.h"

#include <fmt/core.h>

#include <algorithm>

namespace lt {
namespace {

/// Safe in a path on any system, and in a list of checksums.
std::string fileNamePiece(std::string_view text)
{
    constexpr std::size_t longest = 40;
    std::string piece(text.substr(0, longest));
    std::ranges::replace_if(
        piece, [](char next) { return !network_text::isWordCharacter(next); }, '-');
    return piece;
}

} // namespace

std::string photoFileName(const event::Photo& photo)
{
    return fmt::format("photos/photo-{}.jpg", photo.number);
}

std::vector<ArchivedFile> toolOutputFiles(const CaseRecord& record)
{
    std::vector<ArchivedFile> files;
    std::string index;
    int number = 0;
    for (const auto& [at, tool] : record.tools) {
        const std::string stem = fmt::format("{:02}-{}", ++number, fileNamePiece(tool.id));
        const std::string ending =
            tool.status ? i18n("exit status %1", *tool.status) : printableLine(tool.failure);
        index += fmt::format("{}  {} UTC  {}\n", stem, utcText(at),
                             ending.empty() ? i18n("pasted by a person") : ending);
        for (const auto& [extension, content] :
             {std::pair{".command.txt", &tool.command}, {".txt", &tool.out}, {".errors.txt", &tool.err}})
            if (!content->empty())
                files.push_back({"tools/" + stem + extension, *content});
    }
    if (!index.empty())
        files.push_back({"tools/index.txt", record.simulated() ? "SIMULATED\n" + index : index});
    return files;
}

std::string reportFileStem(const CaseRecord& record, bool masked)
{
    const std::string& login = record.opening.target.host;
    const std::string host = masked ? "" : login.substr(login.rfind('@') + 1);
    return joined({record.simulated() ? "practice" : "", returnedParts(record).empty() ? "service" : "rma",
                   fileNamePiece(record.opening.id), fileNamePiece(host),
                   fileNamePiece(typedValue(record, "ticket"))},
                  "-");
}

std::string enclosureName(const CaseRecord& record, std::size_t number)
{
    return fmt::format("case-{:02}-{}", number, fileNamePiece(record.opening.id));
}

} // namespace lt
