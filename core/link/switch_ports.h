#pragma once

// What an InfiniBand switch's list of ports means at its front panel.

#include "link/description.h"

namespace lt {

/// The computer for collective operations (SHARP) that sits inside a switch, and poses as an adapter.
bool isAggregationNode(std::string_view description);

/// Leaves the port inside the switch without a link, and not free. Names a host by its adapter's GUID where
/// its description doesn't tell it from others; the node's own adapters all go by the first of `ownGuids`.
std::vector<SwitchPort> asOnThePanel(std::vector<SwitchPort> ports, const std::vector<std::string>& ownGuids);

/// Whether a port has only half of a socket's lanes. `nextIsUp` is about the port with the next number.
bool isSplitPort(int portCount, int port, bool nextIsUp);

} // namespace lt
