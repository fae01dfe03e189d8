#include "base/i18n.h"
#include "nodetools/interface_reading.h"
#include "nodetools/lldp.h"
#include "nodetools/reading.h"
#include "nodetools/sources.h"
#include "ssh/quote.h"

namespace lt::tools {
namespace {

bool sameHostName(std::string_view a, std::string_view b)
{
    return !a.empty() && a.substr(0, a.find('.')) == b.substr(0, b.find('.'));
}

/// The far end of an Ethernet link: a switch that runs Linux, or the peer on a direct cable.
class LinuxFarEnd final : public Source {
public:
    LinuxFarEnd(Machines& machines, std::string port) : m_machines(machines), m_port(std::move(port)) {}

    Sample read(const ReadOptions& options) override
    {
        Sample sample;
        if (!options.brief)
            sample.description.abilities = {readFarEnd(sample, options.backToBack ? Role::Peer : Role::Switch,
                                                       options.link.state == PortState::Active)};
        addMarginAbility(sample, End::Far);
        return sample;
    }

private:
    /// What LLDP says. A machine that is logged in to goes by the user's name for it, whichever way it is
    /// found.
    std::optional<Endpoint> announcedNeighbour()
    {
        const Printed said = m_machines.host().ask("lldpctl -f keyvalue " + ssh::shellQuote(m_port));
        auto neighbour = neighbourIn(said.text, m_port);
        for (const Role role : {Role::Switch, Role::Peer}) {
            if (neighbour && sameHostName(m_machines.interfaces.of(role).hostName, neighbour->node)) {
                neighbour->node = m_machines.shells[role]->name();
                neighbour->isSwitch = role == Role::Switch;
                break;
            }
        }
        return neighbour;
    }

    /// Empty where it isn't known.
    std::string facingInterface(Role role, const std::optional<Endpoint>& neighbour, bool up)
    {
        const Interfaces& far = m_machines.interfaces.of(role);
        if (neighbour && neighbour->node == m_machines.shells[role]->name() &&
            far.byName.contains(neighbour->label))
            return neighbour->label;
        if (role == Role::Switch)
            return m_machines.switchInterface.empty() && !up ? m_lastFacing : m_machines.switchInterface;
        // Addresses may go with the link.
        if (const auto path = pathToPeer(m_machines.interfaces.of(Role::Host), m_port, far))
            m_peerInterface = path->peerInterface;
        const auto ports = far.portsUnder(m_peerInterface);
        return ports.size() == 1 ? *ports.begin() : "";
    }

    Ability readFarEnd(Sample& sample, Role role, bool up)
    {
        const auto unread = [](std::string why) {
            return Ability{Measure::FarCounters, false, std::move(why)};
        };
        auto& farEnd = sample.description.link.farEnd;
        farEnd = up ? announcedNeighbour() : std::nullopt;
        Shell& shell = *m_machines.shells[role];
        if (shell.name().empty())
            return unread(role == Role::Peer
                              ? i18n("No peer node was named. Name the node at the other end of the cable.")
                              : i18n("One direction is unmeasured: an Ethernet switch is read only where it "
                                     "runs Linux and is named (--switch)."));
        const std::string name = facingInterface(role, farEnd, up);
        if (name.empty())
            return unread(i18n("Nothing tells which interface of %1 the cable is in.", shell.name()) + " " +
                          (role == Role::Peer ? i18n("Give both ends IPv4 addresses in one subnet.")
                                              : i18n("Run lldpd, or give --switch HOST:INTERFACE.")));
        const auto& known = m_machines.interfaces.of(role).byName;
        if (!known.contains(name))
            return unread(known.empty() ? i18n("%1 is out of reach, or doesn't run Linux.", shell.name())
                                        : i18n("%1 has no interface %2.", shell.name(), name));

        const auto far = readInterface(m_machines, role, name);
        if (far.report.link.state == PortState::Unknown)
            return unread(i18n("%1 is out of reach.", shell.name()));
        // The clean counters of a port that the cable has left would clear any part.
        if (up && far.report.link.state != PortState::Active) {
            farEnd.reset();
            return unread(i18n("%1 %2 has no link, so the cable is in another port.", shell.name(), name));
        }
        m_lastFacing = name;
        sample.description.config[End::Far] = far.config;
        if (up)
            farEnd = {.node = shell.name(),
                      .port = portNumberOf(name),
                      .isSwitch = role == Role::Switch,
                      .label = name};
        sample.observations.push_back({End::Far, far.origin, far.report.counters});
        if (!countsErrors(far.report.counters))
            return unread(i18n("%1 %2 has no error counters.", shell.name(), name));
        return {Measure::FarCounters, true, i18n("Read on %1 %2, over SSH.", shell.name(), name)};
    }

    Machines& m_machines;
    std::string m_port; ///< The host's.
    std::string m_peerInterface;
    std::string m_lastFacing;
};

} // namespace

std::unique_ptr<Source> openLinuxFarEnd(Machines& machines, const Port& port)
{
    if (!worthReadingAsEthernet(machines, port))
        return nullptr;
    return std::make_unique<LinuxFarEnd>(machines, port.interface);
}

} // namespace lt::tools
