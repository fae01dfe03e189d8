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

enum class Agent { Subnet, Performance };

/// Asks a node's agent for an attribute.
struct Get {
    Agent agent = Agent::Subnet;
    unsigned attribute = 0;
    Route route; ///< For the performance agent, a LID.
    int port = 0;

    bool operator==(const Get&) const = default;
};

/// An attribute as it was answered. As large as a datagram, since libibmad writes into it.
using AttributeBytes = std::array<std::uint8_t, 256>;

/// Sends management datagrams from one InfiniBand port: only ever Get. Every query gives up quickly.
/// One thread must own all instances.
class DatagramPort {
public:
    struct Arrival {
        std::uint32_t id = 0;
        Agent agent = Agent::Subnet;
        unsigned attribute = 0;
        std::optional<AttributeBytes> bytes; ///< Nothing for a refusal or a time-out.
    };

    static Result<DatagramPort> open(const protocol::PortName& port);

    /// Takes the answer that was asked for ahead, or else asks now and discards all that are on their way.
    std::optional<AttributeBytes> ask(const Get& get);
    /// Lets the round trips of the next few ask() overlap. Asking ahead twice for the same sends one Get.
    void askAhead(const Get& get);
    /// So that no later ask() gets an old answer.
    void discardAhead() { m_ahead.clear(); }

    /// The id with which the answer will come; nothing where it can't be sent.
    std::optional<std::uint32_t> send(const Get& get);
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
