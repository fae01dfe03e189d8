#pragma once

#include "probe/local_port.h"

namespace lt::probe {

/// As in "subnet 0x15 by 0,1 port 2".
std::string queryText(const Get& get);

/// Sends what sysfs says now, and what the devices have said to the watched port. Keys are blanked, and
/// addresses on Ethernet replaced; names are left for the desktop to mask. `watched` may be null.
void capture(const std::filesystem::path& sysRoot, const LocalPort* watched, const Send& send);

} // namespace lt::probe
