#pragma once

#include "labs/lab.h"

namespace lt::test {

/// A Slurm controller for node01 to node04. See docs/labs.md.
class SlurmLab : public Lab {
public:
    SlurmLab() : Lab("slurm-lab.sh", {}) {}

    /// Runs a line of Slurm commands here, and returns what it printed.
    std::string admin(const std::string& line) const
    {
        return outputOf(test::run({"sh", "-c", line}, {}, {{"SLURM_CONF", dir() / "slurm.conf"}}));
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
        for (const char* tool : {"squeue", "sinfo", "scontrol"})
            writeScript(folder / tool, "SLURM_CONF=" + (dir() / "slurm.conf").string() + " exec /usr/bin/" +
                                           tool + " \"$@\"");
    }

    void stopController() const { perform("down"); }
};

} // namespace lt::test
