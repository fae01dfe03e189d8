#pragma once

#include "lab_case.h"
#include "labs/veth_lab.h"
#include "support/or_throw.h"
#include "support/scripted_technician.h"

namespace lt::test {

/// A case on node01 in the veth lab, with some tools replaced by stand-ins.
struct StandInCase : LabCase<VethLab> {
    explicit StandInCase(const std::vector<std::string>& tools) : LabCase("node01", quickSettings)
    {
        std::filesystem::create_directory(dir / "bin");
        for (const std::string& tool : tools)
            std::filesystem::create_symlink(LINKTRIAGE_SOURCE_DIR "/tests/stand_ins/stand-in.sh",
                                            dir / "bin" / tool);
        for (const std::string node : {"node01", "node02"}) {
            std::filesystem::create_directory(dir / node);
            setEnvironment(node, "STAND_IN=" + (dir / node).string() + " PATH=" + (dir / "bin").string() +
                                     ":/usr/bin:/bin");
        }
    }

    /// The lab's sshd reads its configuration at each login.
    void setEnvironment(const std::string& node, const std::string& assignments) const
    {
        const auto file = lab.dir() / (node + ".sshd_config");
        auto config = contentOf(file);
        config.insert(config.find("exec /bin/sh"), "export " + assignments + "; ");
        orThrow(writeFileAtomically(file, config));
    }

    /// Sets a stand-in's flag, such as "node01/faulty".
    void set(const std::string& flag, bool on) const
    {
        if (on)
            dir.write(flag, "");
        else
            std::filesystem::remove(dir / flag);
    }

    /// Runs `ip` commands, one a line, in a node's namespace.
    void ip(const std::string& node, std::string_view commands) const
    {
        lab.asRootOn(node, {"ip", "-batch", "-"}, commands);
    }
};

} // namespace lt::test
