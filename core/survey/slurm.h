#pragma once

#include "ssh/session.h"
#include "survey/survey.h"

namespace lt::survey {

/// The hosts of the request's partition or job. Slurm is asked on `via`, or with none, on this machine.
Result<std::vector<std::string>> slurmHosts(const Request& request, ssh::Session* via,
                                            const ssh::Cancellation& cancellation);

/// Those of `hosts` on which Slurm runs a job, as `node` sees it. None where that has no Slurm.
Result<std::vector<std::string>> hostsWithJobs(ssh::Session& node, const std::vector<std::string>& hosts);

} // namespace lt::survey
