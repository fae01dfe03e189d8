#pragma once

#include "ssh/session.h"
#include "survey/survey_state.h"

namespace lt::survey {

/// Asks Slurm on `node`, and the user where jobs would feel test traffic. Without a yes, the hosts that run
/// jobs are left out, or all of them where Slurm doesn't tell, and a note says so.
std::vector<std::string> hostsThatMayBeLoaded(SurveyState& state, ssh::Session& node,
                                              std::vector<std::string> hosts);

} // namespace lt::survey
