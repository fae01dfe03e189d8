#pragma once

#include "survey/ledger.h"

namespace lt::survey {

/// Where each node stands when they are sorted by name, with node9 before node10.
std::vector<std::size_t> placesByName(const std::vector<Node>& nodes);

} // namespace lt::survey
