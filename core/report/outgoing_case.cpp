#include "report/outgoing_case.h"

#include "base/i18n.h"
#include "base/text.h"
#include "casefile/case_file.h"
#include "casefile/event_codec.h"
#include "report/case_masking.h"

#include <algorithm>
#include <sstream>

namespace lt {
namespace {

std::vector<JournalLine> linesOfJournal(const std::string& journal)
{
    constexpr auto readings =
        names(R"({"event":"second",)", R"({"event":"latency",)", R"({"event":"counters",)");
    std::vector<JournalLine> lines;
    std::istringstream stream(journal);
    for (std::string text; std::getline(stream, text);) {
        const bool reading =
            std::ranges::any_of(readings, [&](auto start) { return text.starts_with(start); });
        if (!trimmed(text).empty())
            lines.push_back({text, reading ? json::Value() : json::parse(text)});
    }
    return lines;
}

} // namespace

Result<OutgoingCase> outgoingCase(const std::filesystem::path& caseFile, const std::vector<Event>& unsaved,
                                  Masking masking)
{
    auto journal = readFile(caseFile);
    if (!journal)
        return failure(journal.error());
    if (const auto lastBreak = journal->rfind('\n'); lastBreak != std::string::npos) {
        journal->erase(lastBreak + 1);
        for (const Event& event : unsaved)
            *journal += encodeEvent(event) + '\n';
    }
    auto record = caseFrom(*journal, caseFile);
    if (!record)
        return failure(record.error());

    auto lines = linesOfJournal(*journal);
    std::erase_if(lines, [&](const JournalLine& line) {
        return line.is(event::Photo::tag) &&
               (masking == Masking::WithoutPhotos || !record->photos.contains(line.object["number"]));
    });
    OutgoingCase outgoing{.path = caseFile,
                          .photosLeftOut = masking == Masking::WithoutPhotos && !record->photos.empty()};
    if (masking != Masking::None && !record->opening.masked)
        outgoing.aliases = maskLines(lines, *record);
    for (const JournalLine& line : lines)
        outgoing.journal.append(line.text).append("\n");
    if (masking != Masking::None && !(record = caseFrom(outgoing.journal, caseFile)))
        return failure(i18n("The masked copy of the case doesn't open: %1", record.error().cause),
                       i18n("Report this as a fault of LinkTriage. The case itself is unchanged."));
    outgoing.record = std::move(*record);
    return outgoing;
}

} // namespace lt
