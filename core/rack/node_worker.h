#pragma once

#include "rack/rack_state.h"

namespace lt {

/// Keeps one machine logged in until the rack stops, and runs its probe, its shell and its tools on
/// that login. No other thread touches the session.
void serveMachine(RackState& state, Role role);

} // namespace lt
