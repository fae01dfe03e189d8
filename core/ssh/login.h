#pragma once

#include "ssh/host_key.h"

namespace lt::ssh {

/// Logs in by agent, key, keyboard-interactive or password, or several in turn where the server wants that.
Result<> logIn(const VerifiedHost& host, const Settings& settings, Prompter& prompter);

} // namespace lt::ssh
