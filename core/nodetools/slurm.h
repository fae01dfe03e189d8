#pragma once

// All of Slurm's commands, as scripts for a POSIX sh, and what their output means.
// The scripts only read, and need no rights.

#include "base/result.h"
#include "nodetools/workload.h"

namespace lt::tools::slurm {

/// To run on `host` itself. `peer` may be empty. A user before either name is ignored.
std::string workloadScript(const std::string& host, const std::string& peer);
/// Other scripts' lines may stand among its own.
Workload workloadIn(std::string_view output);

std::string busyNodesScript();
/// As in "node[01-04],gpu1". None where there is no Slurm.
Result<std::vector<std::string>> busyNodesIn(std::string_view output);

/// These print a list of nodes, and end with the status of Slurm's command.
std::string jobNodesScript(const std::string& job);
std::string partitionNodesScript(const std::string& partition);
/// Empty where Slurm named none.
std::string_view nodesIn(std::string_view output);

/// For an administrator to run.
std::string drainCommand(const std::string& node, const std::string& reason);
std::string resumeCommand(const std::string& node);

} // namespace lt::tools::slurm
