#pragma once

#include "practice/simulated_link.h"

namespace lt {

/// What lspci and mlxlink would print of the parts that are fitted now.
std::string partQueryOutput(const SimulatedLink& link);

} // namespace lt
