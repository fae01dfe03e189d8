#pragma once

#include "probe/sysfs.h"

namespace lt::probe {

/// The catalogue's counters that sysfs has for one port.
class SysfsCounters {
public:
    explicit SysfsCounters(const SysfsPort& port);

    bool empty() const { return m_sources.empty(); }
    Readings read() const;

private:
    struct Source {
        std::filesystem::path file;
        int bits = 64;
    };

    void addInfiniBand(const SysfsPort& port);
    void addEthernet(const SysfsPort& port);
    /// Does nothing where the file is missing or the counter already has a source.
    void add(std::string_view name, const std::filesystem::path& file, int bits);

    std::map<std::string_view, Source> m_sources;
};

} // namespace lt::probe
