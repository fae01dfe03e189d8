#pragma once

#include "survey/ranking.h"

namespace lt::survey {

Endpoint endpointOf(const Ranking& ranking, const Place& place);

/// "node02 port 1 to leaf1 port 2".
std::string linkText(const Ranking& ranking, const RankedLink& link);

/// All that is amiss, the worst first, as sentences. Empty for a clean link.
std::string findingText(const Ranking& ranking, const RankedLink& link);

std::string suspectText(const Ranking& ranking, const Suspect& suspect);

/// "3 of 4,096 links are suspect, by what rose in 10 s."
std::string summaryText(const Ranking& ranking);

/// Where each node stands when they are sorted by name, with node9 before node10.
std::vector<std::size_t> placesByName(const std::vector<Node>& nodes);

} // namespace lt::survey
