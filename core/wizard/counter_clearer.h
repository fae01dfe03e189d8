#pragma once

#include "wizard/reasoning.h"
#include "wizard/tool_runs.h"

namespace lt {

inline constexpr std::string_view clearingToolId = "clear-counter";

/// The next thing to ask about a stuck counter: whether the program may clear it, or else that a person does.
/// Nothing once that was refused, or done since the link was last handled.
std::optional<Step> stuckCounterStep(const CaseRecord& record, const StuckCounter& stuck);

/// Call only on a yes that was just given: a case file must never be what clears a counter.
void startClearing(Recorder& recorder, Rack& rack, ToolRuns& tools, const Step& step,
                   const std::optional<StuckCounter>& stuck);

/// Says how the clearing went.
void noteClearing(Recorder& recorder, const news::ToolRan& ran);

/// Until the cleared counter has been read again.
bool clearingIsUnderWay(const Recorder& recorder, const ToolRuns& tools);

} // namespace lt
