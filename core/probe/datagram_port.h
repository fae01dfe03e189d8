#pragma once

#include "base/clock.h"
#include "base/result.h"
#include "protocol/messages.h"

#include <memory>

struct ibmad_port;

namespace lt::probe {

inline constexpr std::size_t longestDirectedRoute = 63;

/// The way to a node: by its LID, or else out of each of `hops` in turn. With neither, this adapter.
struct Route {
    int lid = 0;
    std::vector<int> hops;

    bool operator==(const Route&) const = default;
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

    bool operator==(const RegisterPage&) const = default;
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
    Route route; ///< For all but the subnet agent, a LID.
    int port = 0;
    RegisterPage page;
    bool bySwitchPort = false; ///< For a register: `port` is InfiniBand's number, not the chip's own.

    bool operator==(const Get&) const = default;
};

/// An attribute as it was answered. As large as a datagram, since libibmad writes into it.
using AttributeBytes = std::array<std::uint8_t, 256>;

/// Sends management datagrams from one InfiniBand port: only ever a Get that is on its list. Every query
/// gives up quickly. One thread must own all instances.
class DatagramPort {
public:
    struct Arrival {
        std::uint32_t id = 0;
        std::optional<AttributeBytes> bytes; ///< Nothing for a refusal or a time-out.
        bool heard = false;                  ///< The node replied, if only with a refusal.
        bool busy = false;                   ///< It refused for now only.
    };

    static Result<DatagramPort> open(const protocol::PortName& port);

    /// Takes the answer that was asked for ahead, or else asks now and discards all that are on their way.
    /// It repeats the question, so it doesn't ask the vendor's agent.
    std::optional<AttributeBytes> ask(const Get& get);
    /// Sends one datagram and no more. Discards all answers that are on their way.
    Arrival askOnce(const Get& get, Milliseconds patience);
    /// Lets the round trips of the next few ask() overlap. Asking ahead twice for the same sends one Get.
    void askAhead(const Get& get);
    /// So that no later ask() gets an old answer.
    void discardAhead() { m_ahead.clear(); }

    /// The id with which the answer will come; nothing where it can't be sent.
    std::optional<std::uint32_t> send(const Get& get, Milliseconds patience = Milliseconds(250));
    std::optional<Arrival> receive(Milliseconds patience);

private:
    struct Ahead {
        Get get;
        std::uint32_t id = 0;
        std::optional<Arrival> arrival;
    };

    explicit DatagramPort(ibmad_port* port);
    std::optional<AttributeBytes> takeAhead(const Get& get);

    std::unique_ptr<ibmad_port, void (*)(ibmad_port*)> m_port;
    std::vector<Ahead> m_ahead;
};

} // namespace lt::probe
