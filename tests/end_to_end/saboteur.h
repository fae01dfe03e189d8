#pragma once

#include "labs/ibsim_lab.h"

#include <csignal>
#include <fstream>
#include <sstream>

namespace lt::test {

/// A small file system of its own, in a mount namespace, that can really be filled.
class SmallDisk {
public:
    SmallDisk()
        : m_holder({"unshare", "--map-root-user", "--mount", "sh", "-c",
                    R"(mount -t tmpfs -o size=8m disk "$0" && echo mounted && exec cat)",
                    m_mountPoint.path()})
    {
        if (!m_holder.readLine())
            throw std::runtime_error("can't mount a tmpfs: " + m_holder.errors());
    }

    std::filesystem::path operator/(const std::string& name) const
    {
        return "/proc/" + std::to_string(m_holder.pid()) + "/root" + (m_mountPoint / name).string();
    }

    void fill() const { std::ofstream(*this / "filler") << std::string(8 << 20, 'x'); }
    void makeRoom() const { std::filesystem::remove(*this / "filler"); }

private:
    ScratchDir m_mountPoint;
    Process m_holder;
};

/// Breaks node02 of an ibsim lab. It signals only the lab's own processes, and does so itself: the lab's
/// script would strike too long after the moment from which the fault run times.
class NodeSaboteur {
public:
    explicit NodeSaboteur(const IbsimLab& lab) : m_lab(lab), m_listener(lab.pidOf("node02")) {}

    /// What logins have started on any of the lab's nodes.
    std::vector<int> loginProcesses() const
    {
        const std::string mark = "LAB_DIR=" + m_lab.dir().string() + '\0';
        std::vector<int> pids;
        for (const auto& entry : std::filesystem::directory_iterator("/proc"))
            if (const int pid = std::atoi(entry.path().filename().c_str());
                pid > 0 && readFile(entry.path() / "environ").value_or("").find(mark) != std::string::npos)
                pids.push_back(pid);
        return pids;
    }

    /// False where none runs yet.
    bool killProbe() const
    {
        bool killed = false;
        for (const int pid : m_lab.probesOn("node02"))
            killed = ::kill(pid, SIGKILL) == 0;
        return killed;
    }

    /// The open connections go silent for good. New ones work. False where there is none yet.
    bool freezeConnections() const { return signalSessions(SIGSTOP); }

    void killSshd() const
    {
        ::kill(m_listener, SIGSTOP);
        signalSessions(SIGKILL);
        ::kill(m_listener, SIGKILL);
    }

private:
    static std::filesystem::path procOf(int pid) { return "/proc/" + std::to_string(pid); }

    bool signalSessions(int signal) const { return signalSshdsUnder(m_listener, signal); }

    static bool signalSshdsUnder(int parent, int signal)
    {
        bool any = false;
        std::istringstream children(
            readFile(procOf(parent) / "task" / std::to_string(parent) / "children").value_or(""));
        for (int pid = 0; children >> pid;) {
            if (readFile(procOf(pid) / "comm").value_or("") != "sshd\n")
                continue;
            signalSshdsUnder(pid, signal);
            any = ::kill(pid, signal) == 0 || any;
        }
        return any;
    }

    const IbsimLab& m_lab;
    int m_listener;
};

} // namespace lt::test
