#include "base/host_name.h"
#include "base/i18n.h"
#include "nodetools/interface_reading.h"
#include "nodetools/lldp.h"
#include "nodetools/reading.h"
#include "nodetools/sources.h"
#include "nodetools/switch_feed.h"
#include "ssh/quote.h"

namespace lt::tools {
namespace {

Ability farEndUnread(std::string why)
{
    return {Measure::FarCounters, false, std::move(why)};
}

/// The far end of an Ethernet link: a switch, or the peer on a direct cable.
class EthernetFarEnd final : public Source {
public:
    EthernetFarEnd(Machines& machines, std::string port) : m_machines(machines), m_port(std::move(port)) {}

    Sample read(const ReadOptions& options) override
    {
        Sample sample;
        if (options.brief)
            return sample;
        Sighting sighting{options.link.state == PortState::Active};
        if (sighting.up)
            sighting.neighbours = neighboursIn(
                m_machines.host().ask("lldpctl -f keyvalue " + ssh::shellQuote(m_port)).text, m_port);
        if (!options.backToBack && m_machines.switchFeed)
            sample = m_machines.switchFeed->look(sighting);

        LinkDescription& description = sample.description;
        if (description.abilities.empty()) {
            description.link.farEnd = onlyNeighbour(sighting);
            description.abilities = {options.backToBack ? readPeer(sample, sighting.up) : offer(description)};
            addMarginAbility(sample, End::Far);
        }
        return sample;
    }

private:
    /// The peer goes by the user's name for it, whichever way it is found.
    std::optional<Endpoint> onlyNeighbour(const Sighting& sighting)
    {
        if (sighting.neighbours.size() != 1)
            return std::nullopt;
        Endpoint neighbour = sighting.neighbours.front();
        if (sameHost(m_machines.interfaces.of(Role::Peer).hostName, neighbour.node)) {
            neighbour.node = m_machines.shells[Role::Peer]->name();
            neighbour.isSwitch = false;
        }
        return neighbour;
    }

    static Ability offer(LinkDescription& description)
    {
        const auto& farEnd = description.link.farEnd;
        if (!farEnd || !farEnd->isSwitch || !isPlainHostName(farEnd->node))
            return farEndUnread(
                i18n("One direction is unmeasured: LLDP names no switch to log in to. Name it "
                     "(--switch), or run lldpd on the node."));
        description.switchAccess = SwitchAccess::Offered;
        return farEndUnread(
            i18n("LLDP names %1. It is read only if you agree to that in the case, or name it (--switch).",
                 farEnd->node));
    }

    /// Empty where it isn't known.
    std::string peersInterface(const std::optional<Endpoint>& neighbour)
    {
        const Interfaces& far = m_machines.interfaces.of(Role::Peer);
        if (neighbour && neighbour->node == m_machines.shells[Role::Peer]->name() &&
            far.byName.contains(neighbour->label))
            return neighbour->label;
        // Addresses may go with the link.
        if (const auto path = pathToPeer(m_machines.interfaces.of(Role::Host), m_port, far))
            m_peerInterface = path->peerInterface;
        const auto ports = far.portsUnder(m_peerInterface);
        return ports.size() == 1 ? *ports.begin() : "";
    }

    Ability readPeer(Sample& sample, bool up)
    {
        auto& farEnd = sample.description.link.farEnd;
        const std::string peer = m_machines.shells[Role::Peer]->name();
        if (peer.empty())
            return farEndUnread(i18n("No peer node was named. Name the node at the other end of the cable."));
        const std::string name = peersInterface(farEnd);
        if (name.empty())
            return farEndUnread(i18n("Nothing tells which interface of %1 the cable is in.", peer) + " " +
                                i18n("Give both ends IPv4 addresses in one subnet."));

        const auto far = readInterface(m_machines, Role::Peer, name);
        if (far.report.link.state == PortState::Unknown)
            return farEndUnread(i18n("%1 is out of reach.", peer));
        // The clean counters of a port that the cable has left would clear any part.
        if (up && far.report.link.state != PortState::Active) {
            farEnd.reset();
            return farEndUnread(i18n("%1 %2 has no link, so the cable is in another port.", peer, name));
        }
        sample.description.config[End::Far] = far.config;
        if (up)
            farEnd = {.node = peer, .port = portNumberOf(name), .label = name};
        sample.observations.push_back({End::Far, far.origin, far.report.counters});
        if (!countsErrors(far.report.counters))
            return farEndUnread(i18n("%1 %2 has no error counters.", peer, name));
        return {Measure::FarCounters, true, i18n("Read on %1 %2, over SSH.", peer, name)};
    }

    Machines& m_machines;
    std::string m_port; ///< The host's.
    std::string m_peerInterface;
};

} // namespace

std::unique_ptr<Source> openEthernetFarEnd(Machines& machines, const Port& port)
{
    if (!worthReadingAsEthernet(machines, port))
        return nullptr;
    return std::make_unique<EthernetFarEnd>(machines, port.interface);
}

} // namespace lt::tools
