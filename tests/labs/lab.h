#pragma once

#include "support/process.h"
#include "support/scratch_dir.h"

namespace lt::test {

/// A lab script's `up` and `down` around a scratch directory. Throws where the lab can't start, and
/// where a verb fails. The lab also goes down when this process is killed.
class Lab {
public:
    ~Lab();
    Lab(const Lab&) = delete;
    Lab& operator=(const Lab&) = delete;

    const std::filesystem::path& dir() const { return m_dir.path(); }
    std::filesystem::path sshConfig() const { return m_dir / "ssh_config"; }

    /// Runs a shell command on a node through OpenSSH's client.
    Finished run(const std::string& node, const std::string& command, std::string_view input = {}) const;

    /// The process that the lab started under this name, such as a node's sshd.
    int pidOf(const std::string& name) const { return std::stoi(contentOf(m_dir / "pids" / name)); }

    /// The processes of the probes that were uploaded to `node`, where the lab's nodes share this kernel.
    std::vector<int> probesOn(const std::string& node) const;

protected:
    Lab(const std::string& script, Environment environment);

    /// Runs a verb of the script and returns what it printed.
    std::string perform(const std::string& verb, const std::vector<std::string>& arguments = {},
                        std::string_view input = {}) const;

private:
    ScratchDir m_dir;
    std::string m_script;
    Environment m_environment;
};

} // namespace lt::test
