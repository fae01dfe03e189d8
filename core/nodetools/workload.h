#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace lt::tools {

struct Job {
    std::string id; ///< Empty where the scheduler shows only that the node is busy.
    std::string user;
    std::string endsBy; ///< In the node's time zone; empty where it has no limit.

    bool operator==(const Job&) const = default;
};

/// What a scheduler runs on a node and on its peer.
struct Workload {
    std::string unchecked; ///< Why some of the rest is unknown, as a sentence; empty where all is known.

    std::string slurmName;     ///< Empty where the node is not one of Slurm's.
    bool inService = false;    ///< A new job may start there.
    bool outOfService = false; ///< None will. With neither, the scheduler didn't say.
    std::string drainReason;
    std::vector<Job> jobs;

    bool peerUnknown = false; ///< The scheduler answers, but has no node of the peer's name.
    std::vector<Job> peerJobs;

    bool operator==(const Workload&) const = default;
};

/// Those of `jobs` that are not among `known`.
std::vector<Job> jobsBeyond(std::vector<Job> jobs, const std::vector<Job>& known);

/// "job 4711 of alice (until 2031-03-04 10:00)".
std::string jobsText(const std::vector<Job>& jobs);

/// "a, b, c and 7 more".
std::string someOf(std::vector<std::string> items);

/// A node's words, made safe and short enough for a sentence.
std::string shortText(std::string_view text);

} // namespace lt::tools
