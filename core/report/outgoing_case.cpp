#include "report/outgoing_case.h"

#include "base/i18n.h"
#include "base/text.h"
#include "casefile/case_file.h"
#include "casefile/event_codec.h"
#include "casefile/replay.h"
#include "report/case_masking.h"
#include "report/local_paths.h"
#include "report/paperwork.h"

#include <algorithm>
#include <set>
#include <sstream>

namespace lt {
namespace {

std::vector<JournalLine> linesOfJournal(const std::string& journal)
{
    std::vector<JournalLine> lines;
    std::istringstream stream(journal);
    for (std::string text; std::getline(stream, text);) {
        if (!trimmed(text).empty())
            lines.push_back(holdsLiveReading(text) ? JournalLine{text} : JournalLine{"", json::parse(text)});
    }
    return lines;
}

/// Of the fields, photos and templates, leaves only what the report shows now.
void keepCurrentValues(std::vector<JournalLine>& lines, const CaseRecord& record, bool withPhotos)
{
    std::set<std::string> laterFields{std::string(maskAlsoKey)};
    std::set<int> laterPhotos;
    std::set<std::string> laterTemplates; // by part; "null" is for every part
    for (auto line = lines.rbegin(); line != lines.rend(); ++line) {
        json::Value& object = line->object;
        bool current = true;
        if (line->is(event::PaperworkSet::tag)) {
            auto values = json::Value::object();
            for (const auto& field : object["values"].items())
                if (laterFields.insert(field.key()).second && record.paperwork.contains(field.key()))
                    values[field.key()] = field.value();
            current = !values.empty();
            object["values"] = std::move(values);
        } else if (line->is(event::Photo::tag)) {
            const auto photo = record.photos.find(object["number"]);
            current = withPhotos && photo != record.photos.end() && !object.value("jpeg", "").empty() &&
                      laterPhotos.insert(photo->first).second;
            if (current && object.value("caption", "") != photo->second.value.caption)
                object["caption"] = photo->second.value.caption;
        } else if (line->is(event::TemplateChosen::tag)) {
            current = !laterTemplates.contains("null") &&
                      laterTemplates.insert(json::dump(object.value("part", json::Value()))).second;
            object.erase("reminders"); // they are for the sender
        }
        if (!current)
            object = nullptr;
    }
    std::erase_if(lines, [](const JournalLine& line) { return line.text.empty() && line.object.is_null(); });
}

} // namespace

Result<OutgoingCase> outgoingCase(const std::filesystem::path& caseFile, const std::vector<Event>& unsaved,
                                  Masking masking)
{
    auto journal = readFile(caseFile);
    if (!journal)
        return failure(journal.error());
    if (const auto whole = withoutTornLine(*journal).size(); whole > 0) {
        journal->resize(whole);
        for (const Event& event : unsaved)
            *journal += '\n' + encodeEvent(event);
    }
    auto record = caseFrom(*journal, caseFile);
    if (!record)
        return failure(record.error());

    auto lines = linesOfJournal(*journal);
    keepCurrentValues(lines, *record, masking != Masking::WithoutPhotos);
    const bool reworded = dropLocalPaths(lines) || masking != Masking::None;
    OutgoingCase outgoing{.path = caseFile,
                          .photosLeftOut = masking == Masking::WithoutPhotos && !record->photos.empty()};
    if (masking != Masking::None)
        outgoing.aliases = maskLines(lines, *record);
    for (const JournalLine& line : lines)
        outgoing.journal.append(line.text.empty() ? json::dump(line.object) : line.text).append("\n");

    const auto templates = record->templates;
    if (reworded && !(record = caseFrom(outgoing.journal, caseFile)))
        return failure(i18n("The copy of the case to send doesn't open: %1", record.error().cause),
                       i18n("Report this as a fault of LinkTriage. The case itself is unchanged."));
    for (auto& [part, vendor] : record->templates)
        vendor.reminders = templates.at(part).reminders;
    outgoing.record = std::move(*record);
    return outgoing;
}

} // namespace lt
