#pragma once

#include "base/clock.h"
#include "nodetools/shell.h"

#include <cstdint>
#include <map>
#include <set>

namespace lt::tools {

struct Ipv4Address {
    std::string text;
    std::uint32_t bits = 0;
    int prefix = 32;
};

struct Interface {
    bool physical = false; ///< It has a socket for a cable.
    int mtu = 0;
    std::vector<std::string> lower; ///< What a bond, a VLAN or a bridge runs over.
    std::vector<Ipv4Address> addresses;
};

/// A Linux machine's Ethernet interfaces.
struct Interfaces {
    std::string hostName;
    std::map<std::string, Interface> byName;
    std::set<std::string> carryingLogin; ///< The lowest ones that this SSH session may run over.

    bool isPhysical(const std::string& name) const
    {
        return byName.contains(name) && byName.at(name).physical;
    }
    /// The lowest interfaces under `name`, which may be itself.
    std::set<std::string> portsUnder(const std::string& name) const;
};

/// Prints a line for each interface: its name, its MTU, then words such as "physical".
std::string_view interfacesScript();

/// Each machine's interfaces, listed again every ten seconds. One that doesn't answer keeps its last list.
class KnownInterfaces {
public:
    explicit KnownInterfaces(const Shells& shells) : m_shells(shells) {}

    const Interfaces& of(Role role);
    void listAgain() { m_listAt = {}; }

private:
    Shells m_shells;
    EnumMap<Role, Interfaces> m_lists;
    EnumMap<Role, Instant> m_listAt;
};

/// Two addresses in one subnet, the host's on or above a given port.
struct Path {
    std::string hostInterface;
    int mtu = 0;
    std::string peerInterface;
    std::string peerAddress;
};

std::optional<Path> pathToPeer(const Interfaces& host, const std::string& port, const Interfaces& peer);

} // namespace lt::tools
