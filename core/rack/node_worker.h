#pragma once

#include "rack/switchboard.h"

namespace lt {

/// Keeps one machine logged in until the rack stops, and runs its probe, its shell and its tools on
/// that login. No other thread touches the session.
void serveMachine(Switchboard& board, Role role);

} // namespace lt
