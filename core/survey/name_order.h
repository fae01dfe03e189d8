#pragma once

#include "survey/ledger.h"

namespace lt::survey {

/// Sorts node9 before node10.
std::string sortKeyOf(std::string_view name);

/// Where each node stands when they are sorted so.
std::vector<std::size_t> placesByName(const std::vector<Node>& nodes);

} // namespace lt::survey
