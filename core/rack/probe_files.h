#pragma once

#include "base/result.h"

#include <filesystem>
#include <vector>

namespace lt {

/// A probe's program file on this computer.
struct ProbeImage {
    std::filesystem::path path;
    std::string machine; ///< As `uname -m` prints it.
    std::string bytes;
    std::string sha256;
};

Result<ProbeImage> loadProbe(const std::filesystem::path& path);

/// The probes that came with the running program, one for each machine: those in
/// ../libexec/linktriage/probes/MACHINE/, then the one beside it.
std::vector<ProbeImage> findProbes();

} // namespace lt
