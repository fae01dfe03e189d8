#pragma once

#include "labs/lab.h"

#include <fstream>

namespace lt::test {

/// A Slurm controller for node01 to node04. See docs/labs.md.
class SlurmLab : public Lab {
public:
    SlurmLab() : Lab("slurm-lab.sh", {}) {}

    /// Runs a line of Slurm commands here, and returns what it printed.
    std::string admin(const std::string& line) const
    {
        const Finished ran = test::run({"sh", "-c", line}, {}, {{"SLURM_CONF", dir() / "slurm.conf"}});
        if (ran.status != 0)
            throw std::runtime_error(line + " failed: " + ran.err);
        return ran.out;
    }

    void startJob(const std::string& nodes) const { admin("salloc --no-shell --time=30 -w '" + nodes + "'"); }

    /// With no slurmd, only a node that goes down ends its jobs.
    void endJobsAndDrain(const std::string& node) const
    {
        admin("scontrol update NodeName=" + node + " State=DOWN Reason=lab");
    }

    /// Puts commands into `folder` that talk to this controller.
    void installClients(const std::filesystem::path& folder) const
    {
        for (const char* tool : {"squeue", "sinfo", "scontrol"}) {
            std::ofstream(folder / tool) << "#!/bin/sh\nSLURM_CONF=" << (dir() / "slurm.conf").string()
                                         << " exec /usr/bin/" << tool << " \"$@\"\n";
            std::filesystem::permissions(folder / tool, std::filesystem::perms::owner_all);
        }
    }

    void stopController() const { perform("down"); }
};

} // namespace lt::test
