#pragma once

#include "labs/lab.h"

namespace lt::test {

/// One real sshd with the accounts tech, noc and night, who are in the group helpdesk, and stranger.
/// Its ssh_config sends every host name there: log in as USER@login.
class SharingLab : public Lab {
public:
    SharingLab() : Lab("sharing-lab.sh", {}) {}

    /// A folder that anyone may write to, as /tmp.
    std::string shared() const { return dir() / "shared"; }

    /// Kills the server and its connections.
    void cut() const { perform("cut"); }
    void restart() const { perform("restart"); }
};

} // namespace lt::test
