#pragma once

// Management datagrams, and the way by which they leave one InfiniBand port.

#include "base/clock.h"
#include "base/result.h"
#include "protocol/messages.h"

#include <functional>
#include <memory>

namespace lt::probe {

inline constexpr std::size_t longestDirectedRoute = 63;

/// The way to a node: by its LID, or else out of each of `hops` in turn. With neither, this adapter.
struct Route {
    int lid = 0;
    std::vector<int> hops;

    auto operator<=>(const Route&) const = default;
};

enum class Agent { Subnet, Performance, Vendor };
constexpr auto namesOf(Agent)
{
    return names("subnet", "performance", "vendor");
}

/// The vendor agent's attribute that reads one of NVIDIA's registers.
inline constexpr unsigned accessRegister = 0x51;

/// One of those registers, and its counter group or page where it has several.
struct RegisterPage {
    unsigned id = 0;
    std::uint8_t page = 0;

    auto operator<=>(const RegisterPage&) const = default;
};

namespace registers {
inline constexpr unsigned ppcnt = 0x5008;
inline constexpr unsigned pddr = 0x5031;
inline constexpr RegisterPage fecBlocks{ppcnt, 0x12};
inline constexpr RegisterPage bitErrors{ppcnt, 0x16};
inline constexpr RegisterPage resending{ppcnt, 0x22};
inline constexpr RegisterPage histogram{ppcnt, 0x23};
inline constexpr RegisterPage linkMode{pddr, 0};
inline constexpr RegisterPage module{pddr, 3};
inline constexpr RegisterPage lastDown{pddr, 6};
inline constexpr RegisterPage binRanges{0x503E};   // PPHCR
inline constexpr RegisterPage moduleLanes{0x5002}; // PMLP
inline constexpr RegisterPage portNumber{0x500A};  // PLIB
inline constexpr RegisterPage chassis{0x9021};     // MSGI
} // namespace registers

/// Asks a node's agent for an attribute.
struct Get {
    Agent agent = Agent::Subnet;
    unsigned attribute = 0;
    Route route;  ///< For all but the subnet agent, a LID.
    int port = 0; ///< Or the block, of an attribute that is a table.
    RegisterPage page;
    bool bySwitchPort = false; ///< For a register: `port` is InfiniBand's number, not the chip's own.

    auto operator<=>(const Get&) const = default;
};

/// An attribute as it was answered. As large as a datagram, since libibmad writes into it.
using AttributeBytes = std::array<std::uint8_t, 256>;

struct Arrival {
    std::uint32_t id = 0;
    std::optional<AttributeBytes> bytes; ///< Nothing for a refusal or a time-out.
    bool heard = false;                  ///< The node replied, if only with a refusal.
    bool busy = false;                   ///< It refused for now only.
};

/// The kernel's devices for datagrams, or in a test, a recording.
class DatagramWire {
public:
    virtual ~DatagramWire() = default;

    /// The id with which the answer will come; nothing where it can't be sent.
    virtual std::optional<std::uint32_t> send(const Get& get, int partitionIndex, Milliseconds patience) = 0;
    virtual std::optional<Arrival> receive(Milliseconds patience) = 0;
};

struct SysfsPort;
using WireOpener = std::function<Result<std::unique_ptr<DatagramWire>>(const SysfsPort&)>;

/// Subnet queries carry the M_Key that infiniband-diags is set to use on this node, if any.
Result<std::unique_ptr<DatagramWire>> openUmad(const SysfsPort& port);

inline constexpr const char* managementKeyFile = "/etc/infiniband-diags/ibdiag.conf";

/// From the text of that file; 0 for none.
std::uint64_t managementKeyIn(std::string_view settings);

} // namespace lt::probe
