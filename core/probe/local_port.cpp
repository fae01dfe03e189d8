#include "probe/local_port.h"

#include "probe/loss.h"
#include "probe/verbs_library.h"

#include "probe/admission.h"
#include "probe/port_finder.h"
#include <algorithm>

namespace lt::probe {
namespace {

Result<Management> managementOf(const SysfsPort& port, const WireOpener& openWire)
{
    if (port.fabric == Fabric::Ethernet)
        return failure("An Ethernet switch can't be read from the node, so one direction is unmeasured.",
                       "If the cable runs straight to a peer node, name that peer and say so.");
    if (port.fabric == Fabric::OmniPath)
        return failure("An Omni-Path switch can't be read from here, so one direction is unmeasured.",
                       "Read its port with opapmaquery.");
    if (port.virtualFunction)
        return failure("An SR-IOV virtual function can't query the switch.", "Connect to the physical host.");
    return openWire(port).map([&](auto wire) { return Management(std::move(wire), port); });
}

} // namespace

LocalPort::LocalPort(SysfsPort sysfs, std::string bootId, const WireOpener& openWire)
    : m_sysfs(std::move(sysfs)), m_bootId(std::move(bootId)), m_endpoint(m_sysfs.endpoint),
      m_counters(m_sysfs), m_management(managementOf(m_sysfs, openWire))
{
}

void LocalPort::renew(const WireOpener& openWire)
{
    m_counters = SysfsCounters(m_sysfs);
    if (!m_management)
        m_management = managementOf(m_sysfs, openWire);
}

LinkState LocalPort::link()
{
    if (!readsByDatagram()) {
        m_endpoint.lid = m_sysfs.lid();
        return m_link = m_sysfs.link();
    }
    const auto info = m_management->portInfo({}, m_endpoint.port);
    if (!info)
        return {};
    m_endpoint.lid = info->lid;
    return {info->state, info->rate};
}

protocol::EndReadings LocalPort::counters(Clock::time_point marginBy)
{
    if (readsByDatagram())
        return {originOf(m_endpoint, "datagrams " + m_bootId),
                m_query.read(*m_management, m_endpoint, marginBy)};
    // A driver that is loaded again counts from zero, on an interface with a new index.
    const auto load = m_sysfs.netdev.empty() ? "" : " " + textAt(m_sysfs.netdev / "ifindex");
    Readings readings = m_counters.read();
    const std::string widened = widenFullCounters(readings);
    readings.merge(marginBesideSysfs(marginBy));
    return {originOf(m_endpoint, "sysfs " + m_bootId + load + widened), std::move(readings)};
}

/// sysfs has only the narrow error counters. Returns the names of those that were replaced.
std::string LocalPort::widenFullCounters(Readings& readings)
{
    const auto isFull = [](const auto& entry) { return entry.second.saturated() && isPhysical(entry.first); };
    if (!m_management || std::ranges::none_of(readings, isFull))
        return {};
    const Readings wide =
        m_link.state == PortState::Active ? m_query.readErrors(*m_management, m_endpoint) : m_query.unread();
    std::string names;
    for (auto& entry : readings) {
        if (const auto found = wide.find(entry.first);
            isFull(entry) && found != wide.end() && found->second.bits == 64) {
            entry.second = found->second;
            names += " " + entry.first;
        }
    }
    return names;
}

Readings LocalPort::marginBesideSysfs(Clock::time_point marginBy)
{
    if (m_sysfs.virtualFunction || m_sysfs.fabric == Fabric::OmniPath)
        return {};
    if (m_management && !m_interfaceMargin.access().readable) {
        Readings readings = m_marginQuery.read(*m_management, m_endpoint, marginBy);
        if (!m_marginQuery.findsNoCounters())
            return readings;
    }
    if (m_link.state != PortState::Active || !m_link.rate)
        return {};
    return m_interfaceMargin.read(m_sysfs.interface, m_sysfs.fabric, *m_link.rate);
}

protocol::MarginAccess LocalPort::margin() const
{
    if (readsByDatagram())
        return m_query.margin();
    protocol::MarginAccess access = m_interfaceMargin.access();
    if (m_management)
        return access.readable ? access : m_marginQuery.access();
    if (m_sysfs.fabric == Fabric::InfiniBand && !access.detail.empty())
        access.detail +=
            " With root, the adapter's own registers could be read, which have the FEC histogram.";
    return access;
}

Ability LocalPort::counterAbility() const
{
    const auto measure = Measure::NearCounters;
    if (m_sysfs.virtualFunction)
        return {measure, false,
                m_endpoint.device + " is an SR-IOV virtual function, which can't see the physical port's "
                                    "counters. Connect to the physical host."};
    if (readsByDatagram() && hasRefused(m_endpoint.guid, Agent::Performance))
        return {measure, false, refusedCountersText(m_endpoint.guid, m_endpoint.device)};
    if (readsByDatagram())
        return {measure, true, "Read from the adapter."};

    const auto readings = m_counters.read();
    const bool physical = std::any_of(readings.begin(), readings.end(), [](const auto& entry) {
        return entry.second.value && isPhysical(entry.first);
    });
    if (physical)
        return {measure, true,
                m_sysfs.netdev.empty()
                    ? "Read from the adapter's counters in sysfs."
                    : "Read from the statistics of " + m_sysfs.netdev.filename().string() + "."};
    std::string detail = "The driver of " + m_endpoint.device + " gives no error counters.";
    if (m_sysfs.fabric == Fabric::InfiniBand && m_counters.empty())
        detail += " " + m_management.error().text();
    return {measure, false, detail};
}

protocol::NodePort LocalPort::listing(bool brief)
{
    protocol::NodePort port;
    auto& summary = port.summary;
    summary.link = link();
    summary.endpoint = m_endpoint;
    summary.fabric = m_sysfs.fabric;
    port.counters = counterAbility();
    port.gids = m_sysfs.gids();
    port.interface = m_sysfs.interface;
    port.managerLid = m_sysfs.managerLid();
    port.canQuery = m_management.has_value();
    port.countsPackets = PacketCounter::of(m_sysfs).has_value();
    port.partitionKeys = m_sysfs.partitionKeys();
    port.bonded = m_sysfs.bonded;
    port.planes = m_sysfs.planes;
    if (m_sysfs.rdmaPort != name())
        summary.carries = {m_sysfs.rdmaPort.device};
    if (m_sysfs.iwarp) {
        port.verbsProblem =
            m_sysfs.rdmaPort.device + " is an iWARP device, on which RDMA test traffic is not supported.";
    } else if (!m_hasVerbs) {
        const auto device = openVerbsDevice(m_sysfs.rdmaPort.device);
        m_hasVerbs = device.has_value();
        port.verbsProblem = device ? "" : device.error().text();
    }
    if (brief)
        return port;

    if (auto readings = counters(Clock::time_point::max()).readings; anyValue(readings))
        summary.totals[End::Near] = std::move(readings);
    if (m_management)
        addFarEnd(summary, *m_management, route());
    return port;
}

LocalPorts::LocalPorts(std::filesystem::path sysRoot, std::string bootId, WireOpener openWire)
    : m_sysRoot(std::move(sysRoot)), m_bootId(std::move(bootId)), m_openWire(std::move(openWire))
{
}

void LocalPorts::refresh()
{
    std::vector<LocalPort> ports;
    FoundPorts all = findPorts(m_sysRoot);
    m_leftOut = std::move(all.leftOut);
    for (auto& found : all.ports) {
        const auto known = std::find_if(m_ports.begin(), m_ports.end(),
                                        [&](const LocalPort& port) { return port.sysfs() == found; });
        if (known == m_ports.end())
            ports.emplace_back(std::move(found), m_bootId, m_openWire);
        else
            ports.emplace_back(std::move(*known)).renew(m_openWire);
    }
    m_ports = std::move(ports);
}

LocalPort* LocalPorts::find(const protocol::PortName& name)
{
    const auto found = std::find_if(m_ports.begin(), m_ports.end(),
                                    [&](const LocalPort& port) { return port.name() == name; });
    return found == m_ports.end() ? nullptr : &*found;
}

} // namespace lt::probe
