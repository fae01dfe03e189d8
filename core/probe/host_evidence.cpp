#include "probe/host_evidence.h"

#include "base/files.h"
#include "base/numbers.h"

#include <algorithm>
#include <atomic>
#include <csignal>
#include <optional>
#include <sched.h>
#include <sys/resource.h>

namespace lt::probe {
namespace {

std::atomic<std::uint64_t> continuations;

/// Takes the text up to the next `separator` off `text`, skipping separators before it.
std::string_view takeField(std::string_view& text, char separator)
{
    text.remove_prefix(std::min(text.find_first_not_of(separator), text.size()));
    const auto field = text.substr(0, text.find(separator));
    text.remove_prefix(field.size());
    return field;
}

std::optional<std::uint64_t> throttlingsAt(const std::filesystem::path& file)
{
    const auto text = readFile(file).value_or("");
    for (std::string_view rest = text; !rest.empty();)
        if (auto line = takeField(rest, '\n'); takeField(line, ' ') == "nr_throttled")
            return numberIn<std::uint64_t>(takeField(line, ' '));
    return std::nullopt;
}

/// The cpu.stat of the nearest cgroup above this process that has a quota, in either hierarchy.
std::filesystem::path findQuotaFile()
{
    const auto text = readFile("/proc/self/cgroup").value_or("");
    for (std::string_view rest = text; !rest.empty();) {
        const auto line = takeField(rest, '\n');
        const bool unified = line.starts_with("0::");
        const auto slash = line.find('/');
        if (slash == std::string_view::npos || !(unified || line.find(":cpu:") < slash ||
                                                 line.find("cpu,") < slash || line.find(",cpu:") < slash))
            continue;
        const std::filesystem::path root = unified ? "/sys/fs/cgroup" : "/sys/fs/cgroup/cpu";
        for (std::filesystem::path group = line.substr(slash + 1);; group = group.parent_path()) {
            const auto quota =
                readFile(root / group / (unified ? "cpu.max" : "cpu.cfs_quota_us")).value_or("max");
            if (!quota.starts_with("max") && !quota.starts_with('-'))
                return root / group / "cpu.stat";
            if (!group.has_relative_path())
                break;
        }
    }
    return {};
}

void readUsage(HostCounts& counts)
{
    rusage usage{};
    ::getrusage(RUSAGE_THREAD, &usage);
    counts.preemptions = usage.ru_nivcsw;
    counts.pageFaults = usage.ru_minflt + usage.ru_majflt;
    counts.suspensions = continuations;
}

} // namespace

void countSuspensions()
{
    std::signal(SIGCONT, [](int) { ++continuations; });
}

std::uint64_t interruptsOn(int cpu, std::string_view table)
{
    // Only the CPUs that are online have a column.
    const auto name = "CPU" + std::to_string(cpu);
    int column = 0;
    for (auto heading = takeField(table, '\n'); takeField(heading, ' ') != name; ++column)
        if (heading.empty())
            return 0;
    std::uint64_t sum = 0;
    while (!table.empty()) {
        auto line = takeField(table, '\n');
        for (int skipped = 0; skipped <= column; ++skipped)
            takeField(line, ' ');
        sum += numberIn<std::uint64_t>(takeField(line, ' ')).value_or(0);
    }
    return sum;
}

HostWatch::HostWatch() : m_quotaFile(findQuotaFile()) {}

void HostWatch::readFiles(HostCounts& counts) const
{
    counts.interrupts = interruptsOn(::sched_getcpu(), readFile("/proc/interrupts").value_or(""));
    counts.throttlings = m_quotaFile.empty() ? 0 : throttlingsAt(m_quotaFile).value_or(0);
}

// Reading the files makes page faults of its own, which the order of the calls leaves out.
void HostWatch::restart()
{
    readFiles(m_start);
    readUsage(m_start);
}

HostCounts HostWatch::sinceRestart() const
{
    HostCounts counts;
    readUsage(counts);
    readFiles(counts);
    for (const auto field : {&HostCounts::preemptions, &HostCounts::suspensions, &HostCounts::pageFaults,
                             &HostCounts::interrupts, &HostCounts::throttlings})
        counts.*field -= std::min(counts.*field, m_start.*field);
    return counts;
}

} // namespace lt::probe
