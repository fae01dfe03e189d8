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

constexpr EnumMap<Agent, int> agentClasses{{IB_SMI_CLASS, IB_PERFORMANCE_CLASS, 0x0A}};
constexpr int registerOffset = 36;

static_assert(sizeof(AttributeBytes) == IB_MAD_SIZE);
static_assert(IB_SMP_DATA_OFFS == IB_PC_DATA_OFFS);

/// All that the probe may ask. Some other Gets change a device: one of a module's memory clears its alarms.
bool isAllowed(const Get& get)
{
    using namespace registers;
    constexpr auto subnet = std::to_array<unsigned>(
        {IB_ATTR_NODE_INFO, IB_ATTR_NODE_DESC, IB_ATTR_PORT_INFO, IB_ATTR_PORT_INFO_EXT});
    constexpr auto performance = std::to_array<unsigned>(
        {CLASS_PORT_INFO, IB_GSI_PORT_COUNTERS, IB_GSI_PORT_COUNTERS_EXT, IB_GSI_PORT_EXT_SPEEDS_COUNTERS});
    constexpr std::array pages{fecBlocks, bitErrors, resending,   histogram,  linkMode, module,
                               lastDown,  binRanges, moduleLanes, portNumber, chassis};
    if (get.agent == Agent::Vendor)
        return get.attribute == accessRegister && std::ranges::count(pages, get.page) > 0;
    return std::ranges::count(get.agent == Agent::Subnet ? subnet : performance, get.attribute) > 0;
}

/// Nothing but the port and the page is set. Above all not PPCNT's byte 4, which clears even on a Get.
AttributeBytes payloadOf(const Get& get)
{
    constexpr std::uint8_t bySwitchPort = 0x40;
    constexpr std::uint8_t inMicrowatts = 0x20;
    AttributeBytes payload{};
    if (get.agent == Agent::Subnet)
        return payload;
    payload[1] = static_cast<std::uint8_t>(get.port);
    payload[2] = get.bySwitchPort ? bySwitchPort : 0;
    payload[get.page.id == registers::pddr ? 7 : 3] = get.page.page;
    if (get.page == registers::module)
        payload[4] = inMicrowatts;
    return payload;
}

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
    std::array<int, 4> classes{IB_SMI_CLASS, IB_SMI_DIRECT_CLASS, IB_PERFORMANCE_CLASS,
                               agentClasses[Agent::Vendor]};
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
    if (!isAllowed(get) || get.agent == Agent::Vendor)
        return std::nullopt;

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

DatagramPort::Arrival DatagramPort::askOnce(const Get& get, Milliseconds patience)
{
    discardAhead();
    const auto id = send(get, patience);
    const auto deadline = Clock::now() + patience;
    while (id) {
        // An answer that came while this process was held up is still taken.
        const auto left = std::chrono::ceil<Milliseconds>(deadline - Clock::now());
        const auto arrival = receive(std::max(left, Milliseconds(1)));
        if (!arrival)
            break;
        if (arrival->id == *id)
            return *arrival;
    }
    return {};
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

std::optional<std::uint32_t> DatagramPort::send(const Get& get, Milliseconds patience)
{
    if (!isAllowed(get) || get.route.hops.size() > longestDirectedRoute)
        return std::nullopt;
    // The kernel keeps the upper half of an id for itself.
    const auto id = static_cast<std::uint32_t>(mad_trid());
    const bool subnet = get.agent == Agent::Subnet;
    const bool vendor = get.agent == Agent::Vendor;
    ib_rpc_t request{.mgtclass = subnet && get.route.lid == 0 ? IB_SMI_DIRECT_CLASS : agentClasses[get.agent],
                     .method = IB_MAD_METHOD_GET,
                     .attr = {get.attribute, subnet ? static_cast<unsigned>(get.port) : get.page.id},
                     .dataoffs = vendor ? registerOffset : IB_SMP_DATA_OFFS,
                     .datasz = IB_SMP_DATA_SIZE,
                     .trid = id};
    ib_portid_t to = addressOf(get.route);
    if (!subnet) {
        to.qp = 1;
        to.qkey = IB_DEFAULT_QP1_QKEY;
    }
    AttributeBytes payload = payloadOf(get);
    Envelope envelope;
    const int length = mad_build_pkt(envelope.bytes.data(), &request, &to, nullptr, payload.data());
    if (length < 0 ||
        umad_send(mad_rpc_portid(m_port.get()), mad_rpc_class_agent(m_port.get(), request.mgtclass),
                  envelope.bytes.data(), length, static_cast<int>(patience.count()), 0) < 0)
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
    const auto status =
        mad_get_field(datagram, 0, agentClass == IB_SMI_DIRECT_CLASS ? IB_DRSMP_STATUS_F : IB_MAD_STATUS_F);
    const bool heard = umad_status(envelope.bytes.data()) == 0;
    Arrival arrival{.id = static_cast<std::uint32_t>(mad_get_field64(datagram, 0, IB_MAD_TRID_F)),
                    .heard = heard,
                    .busy = heard && (status & IB_MAD_STS_BUSY) != 0};
    const int offset =
        static_cast<int>(agentClass) == agentClasses[Agent::Vendor] ? registerOffset : IB_PC_DATA_OFFS;
    if (heard && status == 0)
        std::memcpy(arrival.bytes.emplace().data(), datagram + offset, IB_MAD_SIZE - offset);
    return arrival;
}

} // namespace lt::probe
