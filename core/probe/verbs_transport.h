#pragma once

#include "probe/sysfs.h"
#include "probe/transport.h"

#include <memory>

namespace lt::probe {

/// One end of a reliable connection (RC).
class VerbsTransport : public Transport {
public:
    /// A queue pair with its receives posted. `software` is for devices that run on the node's CPU.
    static Result<std::unique_ptr<VerbsTransport>> open(const SysfsPort& port, const protocol::Gid& gid,
                                                        bool software, const protocol::OpenTraffic& request);

    virtual const protocol::QueuePairAddress& address() const = 0;
    virtual Result<> connect(const protocol::QueuePairAddress& remote) = 0;
};

} // namespace lt::probe
