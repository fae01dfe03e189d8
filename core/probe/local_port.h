#pragma once

#include "probe/far_end.h"
#include "probe/interface_margin.h"
#include "probe/sysfs_counters.h"
#include "probe/watched_port.h"

namespace lt::probe {

/// One of this node's ports: read through sysfs where that has its counters, else by datagrams.
class LocalPort final : public WatchedPort {
public:
    LocalPort(SysfsPort sysfs, std::string bootId, const WireOpener& openWire = openUmad);

    const SysfsPort& sysfs() const { return m_sysfs; }
    protocol::PortName name() const { return {m_sysfs.endpoint.device, m_sysfs.endpoint.port}; }
    Fabric fabric() const override { return m_sysfs.fabric; }
    const Result<Management>& management() const override { return m_management; }
    Route route() const override { return {}; }

    /// Looks again for what may come a moment after the port itself: its counters, and ib_umad.
    void renew(const WireOpener& openWire);

    LinkState link() override;
    const Endpoint& endpoint() const override { return m_endpoint; }
    protocol::EndReadings counters(Clock::time_point marginBy) override;
    Ability counterAbility() const override;
    protocol::MarginAccess margin() const override;

    /// A brief one has no far end and no totals.
    protocol::NodePort listing(bool brief);

private:
    bool readsByDatagram() const { return m_counters.empty() && m_management; }
    std::string widenFullCounters(Readings& readings);
    Readings marginBesideSysfs(Clock::time_point marginBy);

    SysfsPort m_sysfs;
    std::string m_bootId;
    Endpoint m_endpoint;
    SysfsCounters m_counters;
    Result<Management> m_management;
    CounterQuery m_query;
    LinkState m_link;
    MarginQuery m_marginQuery; ///< These two are for a port whose other counters are in sysfs.
    InterfaceMargin m_interfaceMargin;
    bool m_hasVerbs = false;
};

/// This node's ports. Drivers come and go, so no pointer to one may be kept across refresh().
class LocalPorts {
public:
    LocalPorts(std::filesystem::path sysRoot, std::string bootId, WireOpener openWire = openUmad);

    void refresh();
    const std::string& bootId() const { return m_bootId; }
    std::vector<LocalPort>& all() { return m_ports; }
    const std::vector<std::string>& leftOut() const { return m_leftOut; }
    /// Null where there is none.
    LocalPort* find(const protocol::PortName& name);

private:
    std::filesystem::path m_sysRoot;
    std::string m_bootId;
    WireOpener m_openWire;
    std::vector<LocalPort> m_ports;
    std::vector<std::string> m_leftOut;
};

} // namespace lt::probe
