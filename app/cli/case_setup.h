#pragma once

#include "casefile/case_record.h"
#include "cli/commands.h"
#include "diagnosis/port_ranking.h"

namespace lt::cli {

// From diagnose's options to a case.

/// `opening` with the kit and settings that the options give.
Result<event::Opened> withOptions(event::Opened opening, const DiagnoseOptions& options);

/// Fails where the options name another link than the case that they would resume.
Result<> checkSameCase(const CaseRecord& record, const DiagnoseOptions& options);

/// The port that --device names, or else the likeliest suspect.
Result<RankedPort> portToTest(const std::vector<RankedPort>& ports, const DiagnoseOptions& options);

} // namespace lt::cli
