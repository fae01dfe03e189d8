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

} // namespace lt::survey
