#include "base/clock.h"
#include "base/i18n.h"
#include "link/fec.h"
#include "nodetools/fabrics.h"
#include "nodetools/lldp.h"
#include "nodetools/ping.h"
#include "ssh/quote.h"

#include <fmt/format.h>

#include <algorithm>

namespace lt::tools {
namespace {

using formats::PortReport;

constexpr Seconds interfacesPeriod(10);
constexpr std::size_t mostEthernetPorts = 32;

struct InterfaceReading {
    PortReport report;
    std::string origin;
    bool byDriver = false;
};

InterfaceReading readInterface(Shell& shell, const std::string& name, bool physical)
{
    const std::string quoted = ssh::shellQuote(name);
    const auto said = shell.run(
        {fmt::format(R"(d=/sys/class/net/{}; grep -s . /dev/null "$d/operstate" "$d/speed" )"
                     R"("$d/mtu" "$d/carrier_down_count" "$d"/statistics/* | sed s/:lowerlayerdown/:down/)",
                     quoted),
         "ethtool " + quoted, fmt::format("ethtool -I --show-fec {0} || ethtool --show-fec {0}", quoted),
         "ethtool -S " + quoted});
    InterfaceReading reading{reportOf(said[0]),
                             fmt::format("{} {} {} sysfs", shell.name(), name, shell.boot())};
    // Every interface has these files, but only hardware ever raises them.
    if (!physical)
        std::erase_if(reading.report.counters, [](const auto& entry) {
            return isPhysical(entry.first) && entry.first != counter::linkDowned;
        });
    for (std::size_t tool = 1; tool < said.size(); ++tool) {
        const PortReport report = reportOf(said[tool]);
        formats::absorb(reading.report, report);
        // A driver's count needn't equal that of the same name in sysfs.
        if (!report.counters.empty())
            reading.origin += fmt::format(" {}", nameOf(report.tool));
        reading.byDriver = reading.byDriver || countsErrors(report.counters);
    }
    return reading;
}

PortConfig configOf(const PortReport& port)
{
    PortConfig config = port.config;
    const auto& allowed = port.fecAllowed;
    // Without a link nothing was negotiated, so the active mode means nothing.
    if (port.link.state != PortState::Active)
        config.fec = std::find(allowed.begin(), allowed.end(), "auto") != allowed.end()
                         ? ""
                         : fmt::to_string(fmt::join(allowed, ", "));
    else if (port.link.rate && !config.fec.empty())
        config.fec = fecCodeOf(config.fec, *port.link.rate, !port.lanesAssumed);
    return config;
}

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

bool sameHostName(std::string_view a, std::string_view b)
{
    return !a.empty() && a.substr(0, a.find('.')) == b.substr(0, b.find('.'));
}

class EthernetReader final : public PortReader {
public:
    EthernetReader(const Search& search, std::string port, bool physical)
        : m_shells(search.shells), m_statedSwitchPort(search.switchInterface), m_port(std::move(port)),
          m_physical(physical)
    {
    }

    Sample read(const ReadOptions& options) override
    {
        Shell& host = *m_shells[Role::Host];
        if (!options.brief && steadyNow() >= m_listAt)
            listAll();
        const bool sends = options.traffic && m_path && m_state == PortState::Active;
        const Printed pinged = sends ? host.ask(pingLine(*m_path)) : Printed();

        const auto [report, origin, byDriver] = readInterface(host, m_port, m_physical);
        // Addresses may come and go with the link.
        if (std::exchange(m_state, report.link.state) != report.link.state && !m_path)
            m_listAt = {};
        const bool up = m_state == PortState::Active;
        Sample sample{{.fabric = Fabric::Ethernet,
                       .nearEnd = {.node = host.name(), .device = m_port, .port = 1},
                       .link = {m_state, up ? report.link.rate : std::nullopt},
                       .expectedRate = report.expectedRate},
                      {{End::Near, origin, report.counters}}};
        sample.description.config[End::Near] = configOf(report);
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
            readFarEnd(sample, options.backToBack ? Role::Peer : Role::Switch),
            noWitness(),
            trafficAbility()};
        return sample;
    }

private:
    void listAll()
    {
        m_listAt = steadyNow() + interfacesPeriod;
        for (const Role role : valuesOf<Role>())
            if (auto listed = listInterfaces(*m_shells[role]); !listed.byName.empty())
                m_interfaces[role] = std::move(listed);
        if (auto path = pathToPeer(m_interfaces[Role::Host], m_port, m_interfaces[Role::Peer]))
            m_path = std::move(path);
    }

    /// What LLDP says. A machine that is logged in to goes by the user's name for it, whichever way it is
    /// found.
    std::optional<Endpoint> announcedNeighbour()
    {
        const Printed said = m_shells[Role::Host]->ask("lldpctl -f keyvalue " + ssh::shellQuote(m_port));
        auto neighbour = neighbourIn(said.text, m_port);
        for (const Role role : {Role::Switch, Role::Peer}) {
            if (neighbour && sameHostName(m_interfaces[role].hostName, neighbour->node)) {
                neighbour->node = m_shells[role]->name();
                neighbour->isSwitch = role == Role::Switch;
                break;
            }
        }
        return neighbour;
    }

    /// Empty where it isn't known.
    std::string facingInterface(Role role, const std::optional<Endpoint>& neighbour) const
    {
        const Interfaces& far = m_interfaces[role];
        if (neighbour && neighbour->node == m_shells[role]->name() && far.byName.contains(neighbour->label))
            return neighbour->label;
        if (role == Role::Switch)
            return m_statedSwitchPort.empty() && m_state != PortState::Active ? m_lastFacing
                                                                              : m_statedSwitchPort;
        const auto ports = m_path ? far.portsUnder(m_path->peerInterface) : std::set<std::string>();
        return ports.size() == 1 ? *ports.begin() : "";
    }

    Ability readFarEnd(Sample& sample, Role role)
    {
        const auto unread = [](std::string why) {
            return Ability{Measure::FarCounters, false, std::move(why)};
        };
        const bool up = m_state == PortState::Active;
        auto& farEnd = sample.description.link.farEnd;
        farEnd = up ? announcedNeighbour() : std::nullopt;
        Shell& shell = *m_shells[role];
        if (shell.name().empty())
            return unread(
                role == Role::Peer
                    ? i18n("No peer node was named. Name the node at the other end of the cable.")
                    : i18n("An Ethernet switch is read only where it runs Linux and is named (--switch)."));
        const std::string name = facingInterface(role, farEnd);
        if (name.empty())
            return unread(i18n("Nothing tells which interface of %1 the cable is in.", shell.name()) + " " +
                          (role == Role::Peer ? i18n("Give both ends IPv4 addresses in one subnet.")
                                              : i18n("Run lldpd, or give --switch HOST:INTERFACE.")));
        const auto& known = m_interfaces[role].byName;
        if (!known.contains(name))
            return unread(known.empty() ? i18n("%1 is out of reach, or doesn't run Linux.", shell.name())
                                        : i18n("%1 has no interface %2.", shell.name(), name));

        const auto far = readInterface(shell, name, known.at(name).physical);
        if (far.report.link.state == PortState::Unknown)
            return unread(i18n("%1 is out of reach.", shell.name()));
        // The clean counters of a port that the cable has left would clear any part.
        if (up && far.report.link.state != PortState::Active) {
            farEnd.reset();
            return unread(i18n("%1 %2 has no link, so the cable is in another port.", shell.name(), name));
        }
        m_lastFacing = name;
        sample.description.config[End::Far] = configOf(far.report);
        if (up)
            farEnd = {.node = shell.name(),
                      .port = portNumberOf(name),
                      .isSwitch = role == Role::Switch,
                      .label = name};
        sample.counts.push_back({End::Far, far.origin, far.report.counters});
        if (!countsErrors(far.report.counters))
            return unread(i18n("%1 %2 has no error counters.", shell.name(), name));
        return {Measure::FarCounters, true, i18n("Read on %1 %2, over SSH.", shell.name(), name)};
    }

    Ability trafficAbility() const
    {
        const std::string peer = m_shells[Role::Peer]->name();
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

    Shells m_shells;
    std::string m_statedSwitchPort;
    std::string m_port;
    bool m_physical;
    EnumMap<Role, Interfaces> m_interfaces;
    Instant m_listAt;
    std::optional<Path> m_path;
    PortState m_state = PortState::Unknown;
    std::string m_lastFacing;
    TrafficProof m_proof;
    std::string m_pingTrouble;
};

/// Physical ports that don't carry the login. Failing those and any other port, the next best kind.
std::set<std::string> portsWorthListing(const Interfaces& all, const Search& search, bool alone)
{
    std::map<int, std::set<std::string>> byRank;
    for (const auto& [name, interface] : all.byName) {
        // The probe reads no Ethernet switch.
        const bool probes =
            interface.rdma && search.probeServesRdma && search.shells[Role::Switch]->name().empty();
        if (!probes && all.portsUnder(name).contains(name))
            byRank[(interface.physical ? 0 : 2) + (all.carryingLogin.contains(name) ? 1 : 0)].insert(name);
    }
    return alone && !byRank.empty() ? byRank.begin()->second : byRank[0];
}

} // namespace

std::vector<FoundPort> findEthernetPorts(const Search& search, bool alone)
{
    const Interfaces all = listInterfaces(*search.shells[Role::Host]);
    const auto named = all.portsUnder(search.device);
    std::vector<std::string> chosen(named.begin(), named.end());
    for (const std::string& name : portsWorthListing(all, search, alone && named.empty()))
        if (!named.contains(name))
            chosen.push_back(name);
    chosen.resize(std::min(chosen.size(), mostEthernetPorts));

    std::vector<FoundPort> ports;
    for (const std::string& name : chosen) {
        ports.push_back(foundPort([search, name, physical = all.byName.at(name).physical] {
            return std::make_unique<EthernetReader>(search, name, physical);
        }));
        for (const auto& [upper, interface] : all.byName)
            if (upper != name && !interface.lower.empty() && all.portsUnder(upper).contains(name))
                ports.back().summary.carries.push_back(upper);
    }
    return ports;
}

} // namespace lt::tools
