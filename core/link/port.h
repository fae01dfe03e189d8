#pragma once

#include "link/counters.h"
#include "link/parts.h"

#include <chrono>
#include <optional>
#include <string>
#include <vector>

namespace lt {

enum class Fabric { InfiniBand, Ethernet, OmniPath, Myrinet };
constexpr auto namesOf(Fabric)
{
    return names("infiniband", "ethernet", "omnipath", "myrinet");
}

/// "InfiniBand".
std::string_view fabricText(Fabric fabric);

/// Training covers everything between a signal and a port that carries traffic.
enum class PortState { Unknown, Down, Training, Active };
constexpr auto namesOf(PortState)
{
    return names("unknown", "down", "training", "active");
}

struct LinkRate {
    int lanes = 0;
    int laneMbps = 0; ///< Nominal: 25,000 for EDR, 50,000 for HDR.

    double gigabitsPerSecond() const { return 1e-3 * lanes * laneMbps; }
    double bitsIn(std::chrono::duration<double> time) const { return 1e6 * lanes * laneMbps * time.count(); }
    /// As wide and as fast as `other`.
    bool atLeast(const LinkRate& other) const { return lanes >= other.lanes && laneMbps >= other.laneMbps; }
    bool operator==(const LinkRate&) const = default;
};

/// "200 Gb/s (4x HDR)" on InfiniBand, otherwise "100 Gb/s".
std::string rateText(const LinkRate& rate, Fabric fabric);

/// What is printed on a part or stored in it. Empty where unknown.
struct Identity {
    std::string vendor;
    std::string partNumber;
    std::string serial;
    std::string revision;
    std::string firmware;

    bool operator==(const Identity&) const = default;
};

/// One port of an adapter or a switch.
struct Endpoint {
    std::string node;   ///< The host's or the switch's name.
    std::string device; ///< "mlx5_0"; empty on a switch.
    int port = 0;       ///< The logical number, from 1.
    bool isSwitch = false;
    std::string guid; ///< The adapter's or switch's node GUID, as "0x" and 16 digits; empty where unknown.
    std::optional<int> lid;
    Identity identity;
    std::string label; ///< The port's name where the switch gives one, as LLDP does: "swp12".
    std::string mac;   ///< Tells the node's own port from another where it has no GUID: "b8:ce:f6:00:00:01".

    /// What tells this adapter from any other; empty where unknown.
    const std::string& hardwareId() const { return guid.empty() ? mac : guid; }
    /// Whether both name one physical port. Names and LIDs can change; GUIDs don't.
    bool samePortAs(const Endpoint& other) const;
    bool operator==(const Endpoint&) const = default;
};

/// "leaf1 port 2", "node02 mlx5_0 port 1".
std::string endpointText(const Endpoint& endpoint);

/// A link at one moment.
struct LinkState {
    PortState state = PortState::Unknown;
    std::optional<LinkRate> rate;   ///< Nothing while down, or where the driver's figure means nothing.
    std::optional<Endpoint> farEnd; ///< Nothing while down, or where it can't be discovered.

    bool operator==(const LinkState&) const = default;
};

/// One of a node's fabric ports, as found on logging in.
struct PortSummary {
    Endpoint endpoint;
    Fabric fabric = Fabric::InfiniBand;
    LinkState link;
    PerEnd<Readings> totals;          ///< Since an unknown time. Empty for an end that can't be read.
    std::vector<std::string> carries; ///< The bonds and VLANs that run over an Ethernet port.
    std::optional<int> expectedLanes; ///< Where both ends could be asked.
};

} // namespace lt
