#pragma once

#include "ssh/connection.h"

namespace lt::ssh {

/// A transport to the host of `settings` through a jump host, whose connection moves to a thread of its own.
Result<Transport> tunnelThrough(std::shared_ptr<Connection> jumpHost, const Settings& settings);

} // namespace lt::ssh
