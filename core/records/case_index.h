#pragma once

#include "records/case_summary.h"

#include <map>
#include <mutex>
#include <thread>

namespace lt::records {

/// The cases in some folders, read on a thread of its own, the newest first.
class CaseIndex {
public:
    /// Starts reading.
    explicit CaseIndex(std::vector<std::filesystem::path> folders);

    /// Reads again, but only the files that have changed. It also looks in `folder` from now on.
    void refresh(const std::filesystem::path& folder = {});

    bool complete() const;
    /// Waits until it is.
    void finish();
    /// Changes whenever cases() may have.
    int revision() const;

    /// So far, the latest first. Of a case's copies, only the one that has come furthest is there.
    std::vector<CaseSummary> cases() const;
    /// So far, the latest first.
    std::vector<Condemned> condemned() const;

private:
    struct Entry {
        std::filesystem::file_time_type changedAt;
        std::uintmax_t size = 0;
        CaseSummary summary;
    };

    void read(const std::stop_token& stop, const std::vector<std::filesystem::path>& folders);

    std::vector<std::filesystem::path> m_folders;
    mutable std::mutex m_mutex;
    std::map<std::filesystem::path, Entry> m_entries;
    int m_revision = 0;
    bool m_complete = false;
    std::jthread m_thread; ///< Last, so that it is joined first.
};

} // namespace lt::records
