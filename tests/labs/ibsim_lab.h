#pragma once

#include "labs/lab.h"

namespace lt::test {

/// A simulated InfiniBand cluster, node01 to node04, each behind a real sshd. See docs/labs.md.
class IbsimLab : public Lab {
public:
    /// Another net file must hold node01 to node04 and spine1.
    explicit IbsimLab(const std::filesystem::path& netFile = {}) : Lab("ibsim-lab.sh", {{"LAB_NET", netFile}})
    {
    }

    /// Runs simulator commands, such as `Unlink "node02"[1]`, and returns the replies.
    std::string console(const std::vector<std::string>& commands) const
    {
        return perform("console", commands);
    }

    /// Frees the simulator's slots of clients that were killed.
    void reap() const { perform("reap"); }
};

} // namespace lt::test
