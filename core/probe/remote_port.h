#pragma once

#include "probe/local_port.h"

namespace lt::probe {

/// A switch's port, read in-band on a directed route that doesn't cross its own link.
class RemotePort final : public WatchedPort {
public:
    /// `ports` must outlive it. The endpoint's device is the switch's GUID.
    RemotePort(LocalPorts& ports, protocol::PortName via, Route route, Endpoint endpoint);

    protocol::PortName name() const { return {m_endpoint.device, m_endpoint.port}; }
    Fabric fabric() const override { return Fabric::InfiniBand; }
    const Result<Management>& management() const override;
    Route route() const override { return m_route; }

    bool knowsXdr() const { return m_knowsXdr; }
    LinkState link() override;
    const Endpoint& endpoint() const override { return m_endpoint; }
    protocol::EndReadings counters(Clock::time_point marginBy) override;
    Ability counterAbility() const override;
    protocol::MarginAccess margin() const override { return m_query.margin(); }

    /// A brief one asks nothing, and has only the endpoint.
    protocol::NodePort listing(bool brief);

private:
    LocalPorts* m_ports;
    protocol::PortName m_via;
    Route m_route;
    Endpoint m_endpoint;
    CounterQuery m_query;
    bool m_knowsXdr = false;
};

/// The ports of the switch with this GUID or description, but for those that lead to adapters. Where one is
/// the only way to that switch, the other end of its link stands in for it. Walks whole subnets.
std::vector<RemotePort> findSwitchPorts(LocalPorts& ports, const std::string& name);

} // namespace lt::probe
