#pragma once

#include "ssh/connection.h"
#include "ssh/prompter.h"

namespace lt::ssh {

/// Proof that a connection's host key passed our policy. Logging in takes one.
class VerifiedHost {
public:
    /// Shakes hands, asking for a type of key that is on record, and judges the key that comes.
    /// A changed or revoked key is refused whatever the configuration says.
    static Result<VerifiedHost> verify(Connection& connection, const Settings& settings, Prompter& prompter);

    Connection& connection() const { return *m_connection; }

private:
    explicit VerifiedHost(Connection& connection) : m_connection(&connection) {}

    Connection* m_connection;
};

} // namespace lt::ssh
