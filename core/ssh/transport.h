#pragma once

#include "ssh/deadline.h"
#include "ssh/settings.h"

namespace lt::ssh {

/// Whatever carries a transport that isn't a direct connection.
class Proxy {
public:
    virtual ~Proxy() = default;

    /// What it has to say about a failure.
    virtual std::string complaint() const = 0;
};

/// A stream socket with an SSH server at its other end.
struct Transport {
    std::unique_ptr<Proxy> proxy;
    Descriptor socket;
};

Result<Transport> connectDirectly(const Settings& settings, const Cancellation& cancellation);
Result<Transport> startProxyCommand(const std::string& command);

Result<std::pair<Descriptor, Descriptor>> socketPair();

/// False where the deadline or the cancellation comes first. `event` is as for poll.
bool becomesReady(int descriptor, short event, const Deadline& deadline, const Cancellation& cancellation);

} // namespace lt::ssh
