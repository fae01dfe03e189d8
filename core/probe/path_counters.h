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
    explicit SentCounter(const SysfsPort& port) : m_counters(port) {}

    void restart() { m_start = m_counters.read(); }
    bool confirms(std::uint64_t bytes) const;

private:
    SysfsCounters m_counters;
    Readings m_start;
};

} // namespace lt::probe
