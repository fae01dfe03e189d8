#pragma once

#include "base/files.h"
#include "protocol/messages.h"

#include <stop_token>

namespace lt::probe {

/// Listens on one address, for the one connection that shows a fresh random token.
class TcpListener {
public:
    static Result<TcpListener> open(const std::string& address);

    const protocol::SocketAddress& address() const { return m_address; }

    /// Drops every other connection, and listens no more afterwards. The socket doesn't block.
    Result<Descriptor> admit(const std::stop_token& stop);

private:
    Descriptor m_socket;
    protocol::SocketAddress m_address;
};

/// Connects and shows the token. The socket doesn't block.
Result<Descriptor> connectTo(const protocol::SocketAddress& listener, const std::stop_token& stop);

} // namespace lt::probe
