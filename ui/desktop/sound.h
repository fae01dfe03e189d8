#pragma once

#include <vector>

namespace lt {

/// Plays notes, given in hertz, one after the other, and doesn't wait. It uses the desktop's own player,
/// or failing that its bell.
void playNotes(const std::vector<int>& hertz);

} // namespace lt
