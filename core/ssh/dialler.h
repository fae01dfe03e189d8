#pragma once

#include "ssh/connection.h"
#include "ssh/prompter.h"

namespace lt::ssh {

/// Reaches a host by way of its jump hosts, verifies it and logs in.
Result<std::shared_ptr<Connection>> dial(const std::string& host, const std::filesystem::path& configFile,
                                         Prompter& prompter, const Cancellation& cancellation);

} // namespace lt::ssh
