#pragma once

#include "rack/rack_state.h"

namespace lt {

/// Announces the host's ports. Until the rack stops, it then sets the probe to the watched one where it can
/// read that, and reads every other source of it about once a second.
void watchSources(RackState& state);

} // namespace lt
