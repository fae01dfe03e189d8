#pragma once

#include "base/files.h"
#include "probe/transport.h"

#include <memory>

namespace lt::probe {

/// Makes the connection, when the transport is established.
using Connector = std::function<Result<Descriptor>(const std::stop_token&)>;

/// Messages of up to `messageBytes` over TCP, each behind an 8-byte header.
std::unique_ptr<Transport> tcpTransport(Connector connect, std::size_t messageBytes);

} // namespace lt::probe
