#pragma once

#include "labs/lab.h"

#include <thread>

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
    void restore() const { perform("restore"); }
};

/// Calls `holds` until it does; false after `patience`.
inline bool eventually(const std::function<bool()>& holds)
{
    for (const Instant start = steadyNow(); !holds(); std::this_thread::sleep_for(Milliseconds(20)))
        if (steadyNow() - start > patience)
            return false;
    return true;
}

} // namespace lt::test
