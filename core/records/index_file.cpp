#include "records/index_file.h"

#include "base/files.h"
#include "base/i18n.h"
#include "base/json.h"
#include "casefile/json_fields.h"
#include "casefile/quick_json.h"
#include "records/condemned_fields.h"

#include <fstream>
#include <limits>

namespace lt::records {

void fields(auto& io, IndexEntry& entry)
{
    CaseSummary& summary = entry.summary;
    std::string path = summary.path.string();
    io("path", path);
    if (path != pathText(summary.path))
        summary.path = path;
    io("changed_at", entry.changedAt);
    io("size", entry.size);
    io("id", summary.id);
    io("opened_at", summary.openedAt);
    io("last_at", summary.lastAt);
    io("host", summary.host);
    io("link", summary.link);
    io("ends", summary.ends);
    io("ticket", summary.ticket);
    io("paperwork", summary.paperwork);
    io.defaulted("places", summary.places);
    io("verdict", summary.verdict);
    io("verdict_at", summary.verdictAt);
    io("watch_until", summary.watchUntil);
    io("state", summary.state);
    io("handled_at", summary.handledAt);
    io("dropped_at", summary.droppedAt);
    io("modules", summary.modules);
    io("headline", summary.headline);
    io("simulated", summary.simulated);
    io("by_phone", summary.byPhone);
    io("serials", summary.serials);
    io("condemned", summary.condemned);
    io("search", summary.searchText);
}

namespace {

std::string indexHeading()
{
    return "LinkTriage " LINKTRIAGE_VERSION " index 1, " + i18n("Open, at the baseline.");
}

/// Empty for a case that couldn't be read: it may be readable the next time.
std::string indexLineOf(const IndexEntry& entry)
{
    return entry.summary.problem ? "" : json::dump(json::encode(entry)) + '\n';
}

} // namespace

IndexEntries IndexFile::load()
{
    IndexEntries entries;
    std::ifstream file(m_path, std::ios::binary);
    std::string line;
    if (!std::getline(file, line) || line != indexHeading()) {
        file.close(); // Windows replaces no open file
        replaceWith("");
        return entries;
    }
    for (simdjson::dom::parser parser; std::getline(file, line); ++m_lines) {
        try {
            auto entry = json::decoded<IndexEntry>(json::QuickValue::parse(parser, line));
            const std::string path = entry.summary.path.string();
            entries[path] = std::move(entry);
        } catch (const json::Error&) {
            m_lines = std::numeric_limits<int>::max(); // its case is read again, and the file written anew
        }
    }
    return entries;
}

void IndexFile::add(const IndexEntry& entry)
{
    // A file that was deleted meanwhile must not come back with other rights.
    if (std::error_code failed; std::filesystem::exists(m_path, failed)) {
        std::ofstream(m_path, std::ios::binary | std::ios::app) << indexLineOf(entry);
        m_lines += entry.summary.problem ? 0 : 1;
    }
}

void IndexFile::tidy(const IndexEntries& entries, bool someAreGone, const std::stop_token& stop)
{
    if (m_path.empty() || (!someAreGone && m_lines <= entries.size() + entries.size() / 4 + 100))
        return;
    std::string lines;
    for (const auto& [path, entry] : entries) {
        if (stop.stop_requested())
            return;
        lines += indexLineOf(entry);
    }
    replaceWith(lines);
    m_lines = entries.size();
}

void IndexFile::replaceWith(const std::string& lines)
{
    if (m_path.empty())
        return;
    // Without the file, a list is only slower.
    std::error_code ignored;
    std::filesystem::create_directories(m_path.parent_path(), ignored);
    std::ignore = writeFileAtomically(m_path, indexHeading() + '\n' + lines, privateRights);
}

} // namespace lt::records
