#pragma once

#include "cli_session.h"
#include "labs/veth_lab.h"
#include "support/scripted_technician.h"

#include <unistd.h>

namespace lt::test {

/// `linktriage-cli diagnose node01` in the veth lab, with some tools replaced by stand-ins.
struct StandInCase {
    explicit StandInCase(const std::vector<std::string>& tools)
    {
        dir.write("settings.json", quickSettings);
        setenv("XDG_CONFIG_HOME", dir.path().c_str(), 1);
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

    VethLab lab;
    ScratchDir dir;
    std::string progress;

    /// The lab's sshd reads its configuration at each login.
    void setEnvironment(const std::string& node, const std::string& assignments) const
    {
        const auto file = lab.dir() / (node + ".sshd_config");
        auto config = contentOf(file);
        config.insert(config.find("exec /bin/sh"), "export " + assignments + "; ");
        if (const auto written = writeFileAtomically(file, config); !written)
            throw std::runtime_error(written.error().text());
    }

    /// Sets a stand-in's flag, such as "node01/faulty".
    void set(const std::string& flag, bool on) const
    {
        if (on)
            dir.write(flag, "");
        else
            std::filesystem::remove(dir / flag);
    }

    void asRootOn(const std::string& node, const std::vector<std::string>& command,
                  std::string_view input = {}) const
    {
        const auto holder = std::to_string(std::stoi(contentOf(lab.dir() / "pids" / node)));
        std::vector<std::string> argv{"nsenter", "-t", holder, "--net", "--mount"};
        if (geteuid() != 0)
            argv.insert(argv.end(), {"--user", "--preserve-credentials"});
        argv.insert(argv.end(), command.begin(), command.end());
        if (const Finished ran = run(argv, input); ran.status != 0)
            throw std::runtime_error(ran.err);
    }

    /// Runs `ip` commands, one a line, in a node's namespace.
    void ip(const std::string& node, std::string_view commands) const
    {
        asRootOn(node, {"ip", "-batch", "-"}, commands);
    }

    std::vector<std::string> arguments(std::vector<std::string> more) const
    {
        more.insert(more.begin(), {"node01", "-F", lab.sshConfig(), "--case", dir / "case", "--settings",
                                   dir / "settings.json"});
        return more;
    }

    json::Value finish(
        std::vector<std::string> more, const std::function<void(const Step&)>& perform = [](const Step&) {})
    {
        CliSession session(arguments(std::move(more)));
        auto verdict = session.finish(perform);
        progress = session.progress() + verdict.dump();
        if (session.process().wait() != 0)
            throw std::runtime_error(session.process().errors());
        return verdict;
    }
};

} // namespace lt::test
