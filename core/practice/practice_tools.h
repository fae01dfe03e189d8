#pragma once

#include "practice/simulated_link.h"
#include "rack/rack.h"

namespace lt {

/// What a tool prints on the practice rack's node.
news::ToolRan practiceToolRun(const std::string& id, Background background, const SimulatedLink& link);

/// What the node says of its use. A busy one's job ends a minute after the drain; another is drained already.
std::string practiceNodeUse(bool busy, std::optional<Instant> drainedAt, Instant now);

} // namespace lt
