#pragma once

#include "labs/lab.h"
#include "support/text_search.h"

#include <fstream>

namespace lt::test {

/// Asks for a lab whose devices can have signal counters, modules and keys.
struct WithSignal {};

/// Asks for one that can also have keys, partitions, planes, slow firmware, and other widths and speeds.
struct WithQuirks {
    std::filesystem::path netFile;
    std::filesystem::path partitions; ///< For OpenSM.
};

/// A simulated InfiniBand cluster, node01 to node04, each behind a real sshd. See docs/labs.md.
class IbsimLab : public Lab {
public:
    /// Another net file must hold node01 to node04 and spine1.
    explicit IbsimLab(const std::filesystem::path& netFile = {}) : Lab("ibsim-lab.sh", {{"LAB_NET", netFile}})
    {
    }

    /// `nodes`, with spaces between them, get the sshds. The simulator serves nine programs at a time.
    IbsimLab(const std::filesystem::path& netFile, const std::string& nodes)
        : Lab("ibsim-lab.sh", {{"LAB_NET", netFile}, {"LAB_NODES", nodes}})
    {
    }
    explicit IbsimLab(WithSignal, const std::filesystem::path& netFile = {})
        : Lab("ibsim-lab.sh", {{"LAB_NET", netFile}, {"LAB_PHY", LINKTRIAGE_PHY_SHIM}})
    {
    }

    explicit IbsimLab(const WithQuirks& quirks)
        : Lab("ibsim-lab.sh", {{"LAB_NET", quirks.netFile},
                               {"LAB_PARTITIONS", quirks.partitions},
                               {"LAB_PHY", LINKTRIAGE_PHY_SHIM},
                               {"LAB_QUIRKS", LINKTRIAGE_FABRIC_SHIM}})
    {
    }

    // The GUIDs in the default net.
    static constexpr std::string_view spine1 = "0x0002c90300a00000";
    static constexpr std::string_view leaf1 = "0x0002c90300b10000";
    static constexpr std::string_view leaf2 = "0x0002c90300b20000";
    static constexpr std::string_view node01 = "0x0002c90300c10000";
    static constexpr std::string_view node02 = "0x0002c90300c20000";

    /// These two replace a file of the shim, whose keys docs/labs.md lists. A device answers once it has
    /// either.
    void setDevice(std::string_view guid, std::string_view lines) const
    {
        replace(signalFolder(guid) / "node", lines);
    }
    void setPort(std::string_view guid, int port, std::string_view lines) const
    {
        if (!exists(signalFolder(guid) / "node"))
            setDevice(guid, "");
        replace(signalFolder(guid) / std::to_string(port), lines);
    }

    /// These three need WithQuirks. A line of the second is a path under /sys/class, and the file's content.
    void setFabric(std::string_view lines) const { replace(dir() / "phy/fabric", lines); }
    void setSysfs(const std::string& node, std::string_view lines) const
    {
        replace(dir() / "phy" / (node + ".sys"), lines);
    }
    void setDiagsConfig(std::string_view lines) const { replace(dir() / "phy/ibdiag.conf", lines); }

    /// A line for each request that reached the shim: "read", "refused" or "WRITE", the GUID and the class.
    std::string signalLog() const { return contentOf(dir() / "log/phy.log"); }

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

private:
    std::filesystem::path signalFolder(std::string_view guid) const { return dir() / "phy" / guid.substr(2); }

    /// By renaming, so that no query sees half a file.
    static void replace(const std::filesystem::path& file, std::string_view lines)
    {
        create_directories(file.parent_path());
        const std::filesystem::path fresh = file.string() + ".new";
        std::ofstream(fresh) << lines << '\n';
        rename(fresh, file);
    }
};

} // namespace lt::test
