#pragma once

#include "base/names.h"

#include <string>
#include <string_view>
#include <vector>

namespace lt::schedulers {

/// Case files store the names. Those that name none mean Slurm.
enum class SchedulerId { Slurm, Pbs, Torque, Lsf, GridEngine, Kubernetes };
constexpr auto namesOf(SchedulerId)
{
    return names("slurm", "pbs", "torque", "lsf", "gridengine", "kubernetes");
}

/// A scheduler's job or pod. With no scheduler, a process that uses RDMA or a GPU.
struct Job {
    std::string id; ///< Empty where the scheduler shows only that the node is busy.
    std::string user;
    std::string endsBy;  ///< In the node's time zone; empty where it has no limit.
    std::string program; ///< Only a process has one.

    bool operator==(const Job&) const = default;
};

/// What runs on a node and on its peer.
struct Workload {
    std::string unchecked; ///< Why some of the rest is unknown, as a sentence; empty where all is known.

    SchedulerId scheduler{};   ///< Means something only where hasScheduler().
    std::string nodeName;      ///< The scheduler's name for the node; empty where none knows it.
    bool nodeUnknown = false;  ///< The scheduler answers, but has no such node.
    bool inService = false;    ///< A new job may start there.
    bool outOfService = false; ///< None will. With neither, no scheduler said.
    std::string drainReason;
    std::vector<std::string> openQueues; ///< Where a drain closes queues one by one.
    bool processesListed = false;        ///< The node or the peer has RDMA or a GPU, and tells who uses it.
    std::vector<Job> jobs;

    bool peerUnknown = false; ///< The scheduler answers, but has no node of the peer's name.
    std::vector<Job> peerJobs;

    bool hasScheduler() const { return !nodeName.empty() || nodeUnknown; }
    /// No scheduler has to be asked again.
    bool isUnscheduled() const { return !hasScheduler() && unchecked.empty(); }
    /// Asking again may show a new job.
    bool isWorthWatching() const { return !isUnscheduled() || processesListed || !peerJobs.empty(); }

    bool operator==(const Workload&) const = default;
};

/// From the output of workloadScript. Other scripts' lines may stand among its own.
Workload workloadIn(std::string_view output);

/// Why a node that shows no job may run one all the same, as a sentence. Empty where nothing suggests it.
std::string doubtAbout(const Workload& workload);

/// "Grid Engine".
std::string titleOf(SchedulerId scheduler);

/// Those of `jobs` that are not among `known`.
std::vector<Job> jobsBeyond(std::vector<Job> jobs, const std::vector<Job>& known);

/// "job 4711 of alice (until 2031-03-04 10:00)".
std::string jobsText(const std::vector<Job>& jobs);

/// A node's words, made safe and short enough for a sentence.
std::string shortText(std::string_view text);

} // namespace lt::schedulers
