#pragma once

// What only several links together show. Both need the links in their final order.

#include "survey/ranking.h"

namespace lt::survey {

/// A switch forwards a damaged packet marked as bad, so follows the marks back to a link that damages.
void traceOrigins(Ranking& ranking);

void findSuspects(Ranking& ranking);

} // namespace lt::survey
