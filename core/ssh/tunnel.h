#pragma once

#include "ssh/shared_connection.h"

namespace lt::ssh {

/// A transport to the host of `settings` through a jump host, which `caller` names. A thread carries it.
Result<Transport> openTunnel(std::shared_ptr<SharedConnection> jumpHost, const Caller& caller,
                             const Settings& settings);

} // namespace lt::ssh
