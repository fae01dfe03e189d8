#pragma once

// Summaries kept on disk, so that a list needn't read every case again. The file can be deleted at any time.

#include "records/case_summary.h"

#include <map>
#include <stop_token>

namespace lt::records {

/// A summary holds for as long as its case file has this size and time.
struct IndexEntry {
    std::int64_t changedAt = 0;
    std::uintmax_t size = 0;
    CaseSummary summary;
};

using IndexEntries = std::map<std::string, IndexEntry>; ///< By path.

/// A line an entry. A later line replaces an earlier one, so that a change only adds to the file.
class IndexFile {
public:
    /// With an empty path, nothing is kept.
    explicit IndexFile(std::filesystem::path path) : m_path(std::move(path)) {}

    /// Nothing from another version or language, and nothing of a damaged line.
    IndexEntries load();
    void add(const IndexEntry& entry);
    /// Writes the file anew where it holds much that is outdated, or anything of a case that is gone.
    void tidy(const IndexEntries& entries, bool someAreGone, const std::stop_token& stop);

private:
    void replaceWith(const std::string& lines);

    std::filesystem::path m_path;
    std::size_t m_lines = 0;
};

} // namespace lt::records
