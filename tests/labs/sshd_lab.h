#pragma once

#include "base/files.h"
#include "labs/lab.h"

#include <fstream>

namespace lt::test {

/// One real sshd with a private account, "tech". Its ssh_config sends every host name there.
class SshdLab : public Lab {
public:
    /// `sshdConfig` holds lines that override the lab's own.
    explicit SshdLab(const std::string& sshdConfig = {})
        : Lab("sshd-lab.sh", {{"LAB_SSHD_CONFIG", sshdConfig}})
    {
    }

    /// A user without privileges, real sudo and one port, "lab0", in a mount namespace.
    enum WithSudo { withSudo };
    explicit SshdLab(WithSudo) : Lab("sshd-lab.sh", {{"LAB_SUDO", "yes"}}) {}
    void allowSudo(const std::string& rules) const
    {
        std::ofstream(dir() / "sudoers", std::ios::app) << rules << '\n';
    }
    std::string sudoLog() const { return readFile(dir() / "log/sudo.log").value_or(""); }

    int port() const { return std::stoi(contentOf(dir() / "sshd.port")); }
    std::string password() const { return contentOf(dir() / "password"); }
    std::string log() const { return contentOf(dir() / "log/sshd.log"); }

    /// Stops the server and its connections, as on a hung node.
    void freeze() const { perform("freeze"); }
    void thaw() const { perform("thaw"); }
    /// Kills the server and its connections.
    void cut() const { perform("cut"); }
    /// Starts it again on the same port.
    void restart() const { perform("restart"); }
    /// Stops the connections there are, as when the network has changed under them. New ones work.
    void strand() const { perform("strand"); }
};

} // namespace lt::test
