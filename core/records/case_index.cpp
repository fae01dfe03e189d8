#include "records/case_index.h"

#include <algorithm>
#include <set>

namespace lt::records {

namespace fs = std::filesystem;

CaseIndex::CaseIndex(std::vector<fs::path> folders) : m_folders(std::move(folders))
{
    refresh();
}

void CaseIndex::refresh(const fs::path& folder)
{
    if (!folder.empty() && std::count(m_folders.begin(), m_folders.end(), folder) == 0)
        m_folders.push_back(folder);
    m_thread = {};
    m_complete = false;
    m_thread =
        std::jthread([this, folders = m_folders](const std::stop_token& stop) { read(stop, folders); });
}

void CaseIndex::read(const std::stop_token& stop, const std::vector<fs::path>& folders)
{
    std::vector<Entry> found;
    std::set<fs::path> paths;
    for (const fs::path& folder : folders) {
        std::error_code failed;
        for (fs::directory_iterator each(fs::canonical(folder, failed), failed), end;
             each != end && !stop.stop_requested(); each.increment(failed)) {
            const auto suffix = each->path().extension();
            if (std::error_code gone; (suffix == ".ltcase" || suffix == ".jsonl") &&
                                      each->is_regular_file(gone) && each->file_size(gone) > 0 &&
                                      paths.insert(each->path()).second)
                found.push_back({each->last_write_time(gone), each->file_size(gone), {.path = each->path()}});
        }
    }
    std::sort(found.begin(), found.end(),
              [](const Entry& a, const Entry& b) { return a.changedAt > b.changedAt; });

    for (Entry& entry : found) {
        if (stop.stop_requested())
            return;
        // No other thread changes the entries, so this one may look without the lock.
        const fs::path path = entry.summary.path;
        if (const auto known = m_entries.find(path); known != m_entries.end() &&
                                                     known->second.changedAt == entry.changedAt &&
                                                     known->second.size == entry.size)
            continue;
        entry.summary = summarise(path);
        const std::lock_guard lock(m_mutex);
        m_entries[path] = std::move(entry);
        ++m_revision;
    }
    if (stop.stop_requested())
        return;
    const std::lock_guard lock(m_mutex);
    std::erase_if(m_entries, [&](const auto& entry) { return !paths.contains(entry.first); });
    m_complete = true;
    ++m_revision;
}

bool CaseIndex::complete() const
{
    const std::lock_guard lock(m_mutex);
    return m_complete;
}

void CaseIndex::finish()
{
    if (m_thread.joinable())
        m_thread.join();
}

int CaseIndex::revision() const
{
    const std::lock_guard lock(m_mutex);
    return m_revision;
}

std::vector<CaseSummary> CaseIndex::cases() const
{
    std::vector<CaseSummary> all;
    {
        const std::lock_guard lock(m_mutex);
        for (const auto& [path, entry] : m_entries)
            // Other programs write .jsonl files too.
            if (!entry.summary.id.empty() || path.extension() == ".ltcase")
                all.push_back(entry.summary);
    }
    std::stable_sort(all.begin(), all.end(),
                     [](const CaseSummary& a, const CaseSummary& b) { return a.lastAt > b.lastAt; });
    std::set<std::pair<std::string, Instant>> seen;
    std::vector<CaseSummary> distinct;
    for (CaseSummary& each : all)
        if (each.problem || seen.emplace(each.id, each.openedAt).second)
            distinct.push_back(std::move(each));
    return distinct;
}

std::vector<Condemned> CaseIndex::condemned() const
{
    std::vector<Condemned> all;
    for (const CaseSummary& each : cases())
        all.insert(all.end(), each.condemned.begin(), each.condemned.end());
    return all;
}

} // namespace lt::records
