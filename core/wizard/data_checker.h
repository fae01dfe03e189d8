#pragma once

#include "wizard/tool_runs.h"

namespace lt {

/// Runs a case's MPI check, a script at a time: starts it if it is `due`, and carries on one that has
/// started. What has run is in the record, so a reopened case goes on from there.
void advanceDataCheck(Recorder& recorder, Rack& rack, ToolRuns& tools, bool due);

bool dataCheckIsRunning(const ToolRuns& tools);

/// Whether the case is to have a data check, and has no result yet.
bool dataCheckIsOwed(const CaseRecord& record);

/// Whether the data check may have kept the host busy at that time.
bool duringDataCheck(const CaseRecord& record, Instant at);

} // namespace lt
