#pragma once

#include "rack/node_login.h"
#include "survey/survey_state.h"

namespace lt::survey {

/// Below the 10 logins at once from which sshd begins to drop some, for a jump host's sake.
inline constexpr std::size_t mostLoginsAtOnce = 8;

struct Login {
    std::string host;
    std::unique_ptr<NodeLogin> node;
};

/// Gives up after the request's time-out, not counting the user's time.
Result<Login> logIn(SurveyState& state, const std::string& host);

/// The first of `hosts` that lets us in. Where one is slow, the next is tried beside it. Those that fail are
/// listed as unreachable, and leave `hosts` with the one that is returned.
Result<Login> firstLogin(SurveyState& state, std::vector<std::string>& hosts);

} // namespace lt::survey
