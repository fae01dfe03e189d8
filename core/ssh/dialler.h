#pragma once

#include "ssh/login_pool.h"
#include "ssh/prompter.h"

namespace lt::ssh {

/// The program's login at the caller's host, other than those that are `full`. Where there is none, it
/// reaches the host by way of its jump hosts, verifies it and logs in.
Result<LoginPool::Lease> dial(const Caller& caller, const std::filesystem::path& configFile,
                              Prompter& prompter, const std::vector<LoginPool::Lease>& full = {});

} // namespace lt::ssh
