#pragma once

#include <cstdint>
#include <filesystem>
#include <string_view>

namespace lt::probe {

/// What the kernel has counted against one thread. StallEvidence explains the fields.
struct HostCounts {
    std::uint64_t preemptions = 0;
    std::uint64_t suspensions = 0;
    std::uint64_t pageFaults = 0;
    std::uint64_t interrupts = 0;
    std::uint64_t throttlings = 0;
};

/// From now on, each SIGCONT counts as a suspension.
void countSuspensions();

/// The sum of one CPU's column in the text of /proc/interrupts.
std::uint64_t interruptsOn(int cpu, std::string_view table);

/// Counts for the calling thread, which must be pinned. Both calls read files.
class HostWatch {
public:
    HostWatch();

    void restart();
    HostCounts sinceRestart() const;

private:
    void readFiles(HostCounts& counts) const;

    std::filesystem::path m_quotaFile;
    HostCounts m_start;
};

} // namespace lt::probe
