#pragma once

#include "ssh/connection.h"
#include "ssh/prompter.h"

#include <functional>

namespace lt::ssh {

/// Proof that a connection's host key passed our policy. Logging in takes one.
class VerifiedHost {
public:
    /// Shakes hands, asking for a type of key that is certified or on record, and judges the key that comes.
    /// A changed or revoked key is refused whatever the configuration says. `open` is called a second time
    /// where an authority is on record for the host.
    static Result<VerifiedHost> connect(const std::string& host, const Settings& settings,
                                        const std::function<Result<Transport>()>& open, Prompter& prompter,
                                        const Cancellation& cancellation);

    Connection& connection() const { return *m_connection; }
    std::unique_ptr<Connection> release() { return std::move(m_connection); }

private:
    explicit VerifiedHost(std::unique_ptr<Connection> connection) : m_connection(std::move(connection)) {}

    std::unique_ptr<Connection> m_connection;
};

} // namespace lt::ssh
