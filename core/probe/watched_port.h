#pragma once

#include "probe/management.h"

namespace lt::probe {

/// The near end of a link that can be watched: a port of this node, or of a switch.
class WatchedPort {
public:
    virtual ~WatchedPort() = default;

    virtual Fabric fabric() const = 0;
    /// Or why the far end is out of reach.
    virtual const Result<Management>& management() const = 0;
    /// To the port's node.
    virtual Route route() const = 0;

    /// With no far end. Also brings the endpoint's LID up to date.
    virtual LinkState link() = 0;
    virtual const Endpoint& endpoint() const = 0;
    /// See MarginQuery::read().
    virtual protocol::EndReadings counters(Clock::time_point marginBy) = 0;
    virtual Ability counterAbility() const = 0;
    /// As counters() has found it.
    virtual protocol::MarginAccess margin() const = 0;

    /// To whatever the port's cable leads to.
    Route across() const
    {
        Route beyond = route();
        beyond.hops.push_back(endpoint().port);
        return beyond;
    }
};

} // namespace lt::probe
