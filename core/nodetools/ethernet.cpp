#include "base/i18n.h"
#include "base/text.h"
#include "link/fec.h"
#include "nodetools/interface_reading.h"
#include "nodetools/ping.h"
#include "nodetools/sources.h"
#include "ssh/quote.h"

#include <algorithm>

namespace lt::tools {
namespace {

using formats::PortReport;

constexpr std::size_t mostEthernetPorts = 32;

// A bond gives its ports one address, and an adapter without one of its own gets a new one at each boot.
constexpr std::string_view macScript = R"sh(
d=/sys/class/net/$name
{
    ethtool -P "$name"
    cat "$d/bonding_slave/perm_hwaddr"
    [ -d "$d/device" ] && [ "$(cat "$d/addr_assign_type")" != 0 ] || cat "$d/address"
} 2>/dev/null | grep -Eo '([0-9a-f]{2}:){5}[0-9a-f]{2}' | grep -v '^[0:]*$' | head -n 1)sh";

/// Empty, or a sentence with a blank before it.
std::string unknownLanesText(const PortReport& port)
{
    if (port.config.fec.empty() || !port.link.rate ||
        !fecCodeIsInDoubt(port.config.fec, *port.link.rate, !port.lanesAssumed))
        return {};
    return " " +
           i18n("ethtool doesn't tell the link's lanes, so corrected bits are held to the limit for lanes "
                "under 50 Gb/s.");
}

/// The host's end of an Ethernet link, with ping for traffic.
class EthernetSource final : public Source {
public:
    EthernetSource(Machines& machines, std::string port) : m_machines(machines), m_port(std::move(port)) {}

    Sample read(const ReadOptions& options) override
    {
        Shell& host = m_machines.host();
        KnownInterfaces& interfaces = m_machines.interfaces;
        // The peer is left in peace while it answers the probe's timed messages.
        if (!options.brief && (options.traffic || !m_path))
            if (auto path = pathToPeer(interfaces.of(Role::Host), m_port, interfaces.of(Role::Peer)))
                m_path = std::move(path);
        const bool sends = options.traffic && m_path && m_state == PortState::Active;
        const Printed pinged = sends ? host.ask(pingLine(*m_path)) : Printed();

        const auto [report, config, origin, byDriver] = readInterface(m_machines, Role::Host, m_port);
        // Addresses may come and go with the link.
        if (std::exchange(m_state, report.link.state) != report.link.state && !m_path && !options.brief)
            interfaces.listAgain();
        // Another adapter gives another origin.
        if (std::exchange(m_origin, origin) != origin) {
            const Printed said = host.ask("name=" + ssh::shellQuote(m_port) + std::string(macScript));
            m_mac = said.ok() ? printable(trimmed(said.text).substr(0, 17)) : "";
        }
        const bool up = m_state == PortState::Active;
        Sample sample{{.fabric = Fabric::Ethernet,
                       .nearEnd = {.node = host.name(), .device = m_port, .port = 1, .mac = m_mac},
                       .link = {m_state, up ? report.link.rate : std::nullopt},
                       .expectedRate = report.expectedRate},
                      {{End::Near, origin, report.counters}}};
        sample.description.config[End::Near] = config;
        if (options.brief)
            return sample;

        if (sends) {
            auto trips = roundTripsIn(pinged.text, options.latencyThresholds);
            m_pingTrouble = trips.count > 0
                                ? i18n("The replies don't arrive on this port; a bond may use another.")
                            : pinged.status == 1 ? i18n("The peer doesn't answer.")
                                                 : complaintOf("ping", pinged);
            if (m_proof.confirm(report.counters, (trips.count + 1) / 2))
                sample.latency = std::move(trips);
        }
        const bool counts = countsErrors(report.counters);
        sample.description.abilities = {
            {Measure::NearCounters, counts,
             !counts ? i18n("The interface has no error counters; a virtual one has no cable to count for.")
             : byDriver ? i18n("The driver's counters are read with ethtool about once a second.") +
                              unknownLanesText(report)
                        : i18n("The interface's statistics are read from sysfs about once a second.")},
            noWitness(),
            trafficAbility()};
        addMarginAbility(sample, End::Near);
        return sample;
    }

private:
    Ability trafficAbility() const
    {
        const std::string peer = m_machines.shells[Role::Peer]->name();
        if (peer.empty())
            return {Measure::Traffic, false,
                    i18n("No peer node was named. Name another node on the same subnet.")};
        if (!m_path)
            return {Measure::Traffic, false,
                    i18n("%1 has no IPv4 address of its own in a subnet of %2. Name a peer that has.", peer,
                         m_port)};
        if (m_proof.neverFlows())
            return {Measure::Traffic, false,
                    i18n("No test traffic to %1 is seen on %2.", m_path->peerAddress, m_port) + " " +
                        m_pingTrouble};
        return {Measure::Traffic, true,
                i18n("Bursts of ping to %1 at %2, timed through both kernels.", peer, m_path->peerAddress)};
    }

    Machines& m_machines;
    std::string m_port;
    std::string m_origin;
    std::string m_mac;
    std::optional<Path> m_path;
    PortState m_state = PortState::Unknown;
    TrafficProof m_proof;
    std::string m_pingTrouble;
};

/// Physical ports that don't carry the login. Failing those and any other port, the next best kind.
std::set<std::string> portsWorthListing(const Interfaces& all, const std::vector<Port>& others, bool alone)
{
    std::map<int, std::set<std::string>> byRank;
    for (const auto& [name, interface] : all.byName) {
        const bool listed = std::ranges::count(others, name, &Port::interface) > 0;
        if (!listed && all.portsUnder(name).contains(name))
            byRank[(interface.physical ? 0 : 2) + (all.carryingLogin.contains(name) ? 1 : 0)].insert(name);
    }
    return alone && !byRank.empty() ? byRank.begin()->second : byRank[0];
}

} // namespace

std::unique_ptr<Source> openEthernet(Machines& machines, const Port& port)
{
    if (!worthReadingAsEthernet(machines, port))
        return nullptr;
    return std::make_unique<EthernetSource>(machines, port.interface);
}

std::vector<Port> findEthernetPorts(Machines& machines, const std::vector<Port>& others,
                                    const std::string& named)
{
    const Interfaces& all = machines.interfaces.of(Role::Host);
    const auto wanted = all.portsUnder(named);
    std::vector<std::string> chosen(wanted.begin(), wanted.end());
    for (const std::string& name : portsWorthListing(all, others, others.empty() && wanted.empty()))
        if (!wanted.contains(name))
            chosen.push_back(name);
    chosen.resize(std::min(chosen.size(), mostEthernetPorts));

    std::vector<Port> ports;
    for (const std::string& name : chosen) {
        ports.push_back({{.fabric = Fabric::Ethernet}, name});
        for (const auto& [upper, interface] : all.byName)
            if (upper != name && !interface.lower.empty() && all.portsUnder(upper).contains(name))
                ports.back().summary.carries.push_back(upper);
    }
    return ports;
}

} // namespace lt::tools
