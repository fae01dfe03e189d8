#pragma once

#include "link/expected_rate.h"
#include "probe/datagram_port.h"

#include "probe/sysfs.h"
#include <memory>

namespace lt::probe {

struct NodeInfo {
    std::string guid;
    bool isSwitch = false;
    int portCount = 0;
    int entryPort = 0; ///< Where the query came in. Meaningful on a directed route only.

    bool operator==(const NodeInfo&) const = default;
};

struct PortInfo {
    PortState state = PortState::Unknown;
    bool polling = false; ///< Enabled, and looking for a partner.
    std::optional<int> lid;
    std::optional<LinkRate> rate;
    PortRates rates;
    /// It announces PortInfoExtended, as devices with error correction do; a switch, on port 0. Only those
    /// are sent NVIDIA's datagrams, which may mean something else to another or an older device.
    bool knowsFec = false;
    bool knowsXdr = false; ///< Announced in the same place.
};

/// The optional counters that a node offers.
struct CounterOptions {
    bool wideTraffic = false;
    bool transmitWait = false;
    bool wideErrors = false;
    bool fecCounters = false;
};

/// The Gets that a walk of the subnet sends without waiting, and what their answers hold.
Get nodeInfoGet(Route route);
Get descriptionGet(Route route);
Get portInfoGet(Route route, int port);
Get partitionsGet(Route route);
Get errorsGet(int lid, int port, bool wide);
Get counterOptionsGet(int lid);
NodeInfo nodeInfoIn(const AttributeBytes& bytes);
std::string descriptionIn(const AttributeBytes& bytes);
/// A switch announces XDR on port 0 alone, so its other ports are read `withXdr`.
PortInfo portInfoIn(const AttributeBytes& bytes, bool withXdr = false);
protocol::PartitionKeys partitionsIn(const AttributeBytes& bytes);
CounterOptions counterOptionsIn(const AttributeBytes& bytes);
/// The counters that point to trouble, without those at zero.
Readings errorsIn(const AttributeBytes& bytes, bool wide);

/// What nodes say of themselves in management datagrams, as values.
class Management {
public:
    Management(std::unique_ptr<DatagramWire> wire, SysfsPort port);

    std::optional<NodeInfo> nodeInfo(const Route& route) const;
    std::optional<std::string> nodeName(const Route& route) const;
    std::optional<PortInfo> portInfo(const Route& route, int port, bool withXdr = false) const;
    /// Asks only a node that admits it: see admission.h.
    std::optional<CounterOptions> counterOptions(const Endpoint& node) const;
    /// Without values where the query fails.
    Readings counters(int lid, int port, CounterOptions options) const;

    /// The P_Keys of this port. Empty where it is a full member of the default partition, and so reaches all.
    protocol::PartitionKeys limitingPartitions() const;
    int planes() const { return m_sysfs.planes; }

    /// Sends now what nodeInfo() or counters() will ask in a moment, so that the round trips overlap.
    void askAheadForNodeInfo(const Route& route) const;
    void askAheadForCounters(int lid, int port, CounterOptions options) const;
    /// Ends that moment.
    void discardAhead() const { m_port->discardAhead(); }

    /// The calls above discard the answers to what is sent through it.
    DatagramPort& datagrams() const { return *m_port; }

    /// What counters() gives when nothing answers.
    static Readings unreadCounters(CounterOptions options);

private:
    std::unique_ptr<DatagramPort> m_port;
    SysfsPort m_sysfs;
};

} // namespace lt::probe
