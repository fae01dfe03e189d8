#pragma once

#include "labs/lab.h"
#include "support/text_search.h"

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

    /// Sets node02's link, which is in `switchPort`, to 1 or 4 lanes.
    void setWidthOfNode02(int lanes, int switchPort = 2) const
    {
        // A sweep of the subnet manager can write the old width back, so set it until it outlasts one.
        const std::string script =
            "port=" + std::to_string(switchPort) + " lanes=" + std::to_string(lanes) + R"(
            mask=$((lanes == 1 ? 1 : 3))
            ibportstate -D 0 1 width $mask && ibportstate -D 0,1 $port width $mask && sleep 1.5 &&
            smpquery -D portinfo 0 1 | grep "LinkWidthActive:[.]*${lanes}X" &&
            smpquery -D portinfo 0,1 $port | grep "LinkWidthActive:[.]*${lanes}X" )";
        for (int attempt = 0; attempt < 10; ++attempt)
            if (run("node02", script).status == 0)
                return;
        throw std::runtime_error("node02's link doesn't keep its width");
    }

    /// New logins then hang, or are refused. The node's link stays up.
    void freeze(const std::string& node) const { perform("freeze", {node}); }
    void cut(const std::string& node) const { perform("cut", {node}); }
    /// Starts a dead sshd again, on the same port.
    void restart(const std::string& node) const { perform("restart", {node}); }

    /// How often the node's sshd has let someone in.
    int loginsTo(const std::string& node) const
    {
        return static_cast<int>(countOf("Accepted ", contentOf(dir() / "log" / (node + ".log"))));
    }

    /// Frees the simulator's slots of clients that were killed.
    void reap() const { perform("reap"); }
};

} // namespace lt::test
