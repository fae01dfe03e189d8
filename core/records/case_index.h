#pragma once

#include "records/index_file.h"

#include <memory>
#include <mutex>
#include <thread>

namespace lt::records {

/// The latest first. Of a case's copies, only the one that has come furthest is there.
using Cases = std::shared_ptr<const std::vector<CaseSummary>>;

/// The cases in some folders, read on a thread of its own, the newest first.
class CaseIndex {
public:
    /// Starts reading. `indexFile` keeps the summaries for the next time.
    explicit CaseIndex(std::vector<std::filesystem::path> folders, std::filesystem::path indexFile = {});

    /// Reads again, but only the files that have changed. It also looks in `folder` from now on.
    void refresh(const std::filesystem::path& folder = {});
    bool complete() const;
    /// Waits until it is.
    void finish();
    /// Changes whenever cases() or complete() may have.
    int revision() const;

    /// So far.
    Cases cases() const;
    /// So far, the latest first.
    std::vector<Condemned> condemned() const;

private:
    void read(const std::stop_token& stop);
    /// False where it was stopped.
    bool readFolders(const std::stop_token& stop, const std::vector<std::filesystem::path>& folders);
    void publish();

    // The thread's own.
    IndexFile m_file;
    std::optional<IndexEntries> m_entries;

    mutable std::mutex m_mutex;
    std::vector<std::filesystem::path> m_folders;
    Cases m_cases = std::make_shared<std::vector<CaseSummary>>();
    int m_revision = 0;
    bool m_wanted = false; ///< Another reading, after the one under way.
    bool m_reading = false;
    std::jthread m_thread; ///< Last, so that it is joined first.
};

} // namespace lt::records
