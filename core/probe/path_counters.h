#pragma once

#include "probe/sysfs_counters.h"
#include "probe/transport.h"

namespace lt::probe {

/// An RDMA port's signs of loss and congestion anywhere on the path, for all its users together.
class PathCounters {
public:
    explicit PathCounters(const SysfsPort& port) : m_directory(port.directory) {}

    PathCounts read() const;

private:
    std::filesystem::path m_directory;
};

/// Tells whether a port's own counters saw what was sent through it.
class SentCounter {
public:
    explicit SentCounter(const SysfsPort& port)
        : m_counters(port), m_bondMember(port.bonded ? port.interface : "")
    {
    }

    void restart() { m_start = read(); }
    /// On a member of a bond, the answers must have come back by it too.
    bool confirms(std::uint64_t bytes) const;

private:
    Readings read() const;

    SysfsCounters m_counters;
    std::string m_bondMember;
    Readings m_start;
};

} // namespace lt::probe
