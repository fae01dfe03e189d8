#pragma once

#include "cli/case_setup.h"
#include "cli/narrator.h"
#include "wizard/practice_setup.h"

namespace lt::cli {

struct CaseStart {
    event::Opened opening; ///< For a new case, once its port is chosen.
    std::optional<PracticeSetup> practice;
};

/// Gives the wizard what the options name: real nodes, the practice rack, or a person on the phone.
Result<CaseStart> connectCase(CaseSession& session, Narrator& narrator, const DiagnoseOptions& options);

} // namespace lt::cli
