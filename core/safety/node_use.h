#pragma once

#include "casefile/case_record.h"

namespace lt {

struct Job {
    std::string id;
    std::string user;
    std::string endsBy; ///< In the node's time zone; empty where it has no limit.

    bool operator==(const Job&) const = default;
};

/// What else depends on the node and on its link.
struct NodeUse {
    std::string unchecked; ///< Why some of the rest is unknown, as a sentence; empty where all is known.

    std::string slurmName; ///< Empty where the node is not one of Slurm's.
    std::string slurmState;
    std::string slurmReason;
    std::vector<Job> jobs;
    std::vector<Job> peerJobs;

    std::vector<std::string> mounts; ///< Those that may run over the link: "/scratch (lustre)".
    bool carriesLogin = false;
    bool runsSubnetManager = false;

    /// Slurm starts no new job there.
    bool outOfService() const;
    bool operator==(const NodeUse&) const = default;
};

inline constexpr std::string_view nodeUseToolId = "node-use";

/// Only reads, and needs no rights.
std::string nodeUseScript(const CaseRecord& record);

NodeUse nodeUseIn(const event::ToolRan& ran);

/// As last seen; nothing where the node was never asked.
std::optional<NodeUse> lastNodeUse(const CaseRecord& record);

std::string drainCommand(const NodeUse& use, const std::string& caseId);
std::string resumeCommand(const NodeUse& use);

} // namespace lt
