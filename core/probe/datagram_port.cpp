#include "probe/datagram_port.h"

#include "probe/basics.h"

#include <infiniband/mad.h>
#include <infiniband/umad.h>

#include <algorithm>
#include <cstring>
#include <unistd.h>

namespace lt::probe {
namespace {

constexpr Milliseconds remotePatience(100);
constexpr Milliseconds localPatience(1000);
constexpr Milliseconds queuedPatience(250);

static_assert(sizeof(AttributeBytes) == IB_MAD_SIZE);
static_assert(IB_SMP_DATA_OFFS == IB_PC_DATA_OFFS);

ib_portid_t addressOf(const Route& route)
{
    ib_portid_t to{};
    to.lid = route.lid;
    for (const int hop : route.hops)
        to.drpath.p[++to.drpath.cnt] = static_cast<std::uint8_t>(hop);
    return to;
}

/// A datagram behind the kernel's header.
struct Envelope {
    alignas(8) std::array<std::uint8_t, sizeof(ib_user_mad) + IB_MAD_SIZE> bytes{};

    std::uint8_t* datagram() { return static_cast<std::uint8_t*>(umad_get_mad(bytes.data())); }
};

} // namespace

DatagramPort::DatagramPort(ibmad_port* port) : m_port(port, mad_rpc_close_port)
{
    mad_rpc_set_retries(port, 1);
}

Result<DatagramPort> DatagramPort::open(const protocol::PortName& port)
{
    std::array<int, 3> classes{IB_SMI_CLASS, IB_SMI_DIRECT_CLASS, IB_PERFORMANCE_CLASS};
    std::string device = port.device;
    if (auto* opened = mad_rpc_open_port(device.data(), port.port, classes.data(), classes.size()))
        return DatagramPort(opened);

    // libibumad hides the reason, but the device files tell it.
    const char* firstDevice = "/dev/infiniband/umad0";
    if (::access(firstDevice, F_OK) != 0)
        return failure("The node has no /dev/infiniband/umad devices, which it needs to read a switch.",
                       "Load the ib_umad module there.");
    if (::access(firstDevice, R_OK | W_OK) != 0)
        return failure("Reading a switch needs /dev/infiniband/umad*, which needs root.",
                       "Turn on sudo, log in as root, or give this user access to those devices.");
    return failure(port.device + " refuses to send queries to the switch.",
                   "Check that smpquery works on the node.");
}

std::optional<AttributeBytes> DatagramPort::ask(const Get& get)
{
    if (const auto bytes = takeAhead(get))
        return bytes;
    discardAhead();

    // Tries a few times where failure is quick, and twice where it takes the whole time-out.
    const Milliseconds patience = get.route == Route() ? localPatience : remotePatience;
    const auto timeout = static_cast<unsigned>(patience.count());
    const auto deadline = Clock::now() + patience * 3 / 2;
    for (int attempt = 0; attempt < 6 && Clock::now() < deadline; ++attempt) {
        AttributeBytes bytes{};
        ib_portid_t to = addressOf(get.route);
        if (get.agent == Agent::Subnet
                ? smp_query_via(bytes.data(), &to, get.attribute, get.port, timeout, m_port.get())
                : pma_query_via(bytes.data(), &to, get.port, timeout, get.attribute, m_port.get()))
            return bytes;
    }
    return std::nullopt;
}

void DatagramPort::askAhead(const Get& get)
{
    if (std::ranges::find(m_ahead, get, &Ahead::get) != m_ahead.end())
        return;
    if (const auto id = send(get))
        m_ahead.push_back({get, *id});
}

std::optional<AttributeBytes> DatagramPort::takeAhead(const Get& get)
{
    const auto wanted = std::ranges::find(m_ahead, get, &Ahead::get);
    if (wanted == m_ahead.end())
        return std::nullopt;
    while (!wanted->arrival) {
        const auto arrival = receive(remotePatience);
        if (!arrival)
            return std::nullopt;
        if (const auto asked = std::ranges::find(m_ahead, arrival->id, &Ahead::id); asked != m_ahead.end())
            asked->arrival = arrival;
    }
    auto bytes = wanted->arrival->bytes;
    m_ahead.erase(wanted);
    return bytes;
}

std::optional<std::uint32_t> DatagramPort::send(const Get& get)
{
    if (get.route.hops.size() > longestDirectedRoute)
        return std::nullopt;
    // The kernel keeps the upper half of an id for itself.
    const auto id = static_cast<std::uint32_t>(mad_trid());
    ib_rpc_t request{.mgtclass = get.route.lid > 0 ? IB_SMI_CLASS : IB_SMI_DIRECT_CLASS,
                     .method = IB_MAD_METHOD_GET,
                     .attr = {get.attribute},
                     .dataoffs = IB_SMP_DATA_OFFS,
                     .datasz = IB_SMP_DATA_SIZE,
                     .trid = id};
    ib_portid_t to = addressOf(get.route);
    AttributeBytes payload{};
    if (get.agent == Agent::Subnet) {
        request.attr.mod = get.port;
    } else {
        request.mgtclass = IB_PERFORMANCE_CLASS;
        to.qp = 1;
        to.qkey = IB_DEFAULT_QP1_QKEY;
        mad_set_field(payload.data(), 0, IB_PC_PORT_SELECT_F, get.port);
    }
    Envelope envelope;
    const int length = mad_build_pkt(envelope.bytes.data(), &request, &to, nullptr, payload.data());
    if (length < 0 ||
        umad_send(mad_rpc_portid(m_port.get()), mad_rpc_class_agent(m_port.get(), request.mgtclass),
                  envelope.bytes.data(), length, queuedPatience.count(), 0) < 0)
        return std::nullopt;
    return id;
}

std::optional<DatagramPort::Arrival> DatagramPort::receive(Milliseconds patience)
{
    Envelope envelope;
    int length = IB_MAD_SIZE;
    if (umad_recv(mad_rpc_portid(m_port.get()), envelope.bytes.data(), &length,
                  static_cast<int>(patience.count())) < 0)
        return std::nullopt;
    std::uint8_t* datagram = envelope.datagram();
    const auto agentClass = mad_get_field(datagram, 0, IB_MAD_MGMTCLASS_F);
    Arrival arrival{static_cast<std::uint32_t>(mad_get_field64(datagram, 0, IB_MAD_TRID_F)),
                    agentClass == IB_PERFORMANCE_CLASS ? Agent::Performance : Agent::Subnet,
                    mad_get_field(datagram, 0, IB_MAD_ATTRID_F)};
    if (umad_status(envelope.bytes.data()) == 0 &&
        mad_get_field(datagram, 0, agentClass == IB_SMI_DIRECT_CLASS ? IB_DRSMP_STATUS_F : IB_MAD_STATUS_F) ==
            0)
        std::memcpy(arrival.bytes.emplace().data(), datagram + IB_PC_DATA_OFFS, IB_PC_DATA_SZ);
    return arrival;
}

} // namespace lt::probe
