#pragma once

#include "rack/rack_state.h"

namespace lt {

/// Finds the ports that the host's own tools can read, and announces them with the probe's. Until the
/// rack stops, it then samples whichever of them is watched, about once a second.
void watchWithTools(RackState& state);

} // namespace lt
