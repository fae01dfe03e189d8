#pragma once

#include "probe/sysfs.h"

namespace lt::probe {

struct FoundPorts {
    std::vector<SysfsPort> ports;     ///< One for each cable.
    std::vector<std::string> leftOut; ///< Why a device is not among them, a sentence for each.
};

/// Under `sysRoot`/class/infiniband.
FoundPorts findPorts(const std::filesystem::path& sysRoot);

} // namespace lt::probe
