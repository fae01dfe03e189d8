#pragma once

#include "practice/simulated_link.h"
#include "rack/rack.h"

namespace lt {

/// What a tool prints on the practice rack's node.
news::ToolRan practiceToolRun(const std::string& id, Background background, const SimulatedLink& link);

} // namespace lt
