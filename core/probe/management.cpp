#include "probe/management.h"

#include "base/clock.h"
#include "base/text.h"
#include "probe/basics.h"

#include <infiniband/mad.h>
#include <infiniband/umad.h>

#include <cinttypes>
#include <cstdio>
#include <cstring>
#include <unistd.h>

namespace lt::probe {
namespace {

constexpr Milliseconds remotePatience(100);
constexpr Milliseconds localPatience(1000);
constexpr Milliseconds queuedPatience(250);

/// A reply's payload.
struct Attribute {
    std::array<std::uint8_t, IB_MAD_SIZE> bytes{};

    int operator[](MAD_FIELDS field) { return static_cast<int>(mad_get_field(bytes.data(), 0, field)); }
    std::uint64_t narrow(MAD_FIELDS field) { return mad_get_field(bytes.data(), 0, field); }
    std::uint64_t wide(MAD_FIELDS field) { return mad_get_field64(bytes.data(), 0, field); }
};

ib_portid_t addressOf(const Route& route)
{
    ib_portid_t to{};
    to.lid = route.lid;
    for (const int hop : route.hops)
        to.drpath.p[++to.drpath.cnt] = static_cast<std::uint8_t>(hop);
    return to;
}

/// Tries a few times where failure is quick, and twice where it takes the whole time-out.
std::optional<Attribute> persistently(Milliseconds patience, const auto& query)
{
    const auto deadline = Clock::now() + patience * 3 / 2;
    for (int attempt = 0; attempt < 6 && Clock::now() < deadline; ++attempt)
        if (Attribute reply; query(reply.bytes.data(), static_cast<unsigned>(patience.count())))
            return reply;
    return std::nullopt;
}

std::optional<Attribute> askSubnetAgent(const ibmad_port* from, const Route& route, unsigned id,
                                        int modifier = 0)
{
    const bool local = route.lid == 0 && route.hops.empty();
    return persistently(local ? localPatience : remotePatience, [&](void* reply, unsigned timeout) {
        ib_portid_t to = addressOf(route);
        return smp_query_via(reply, &to, id, modifier, timeout, from) != nullptr;
    });
}

std::optional<Attribute> askPerformanceAgent(const ibmad_port* from, int lid, unsigned id, int port)
{
    return persistently(remotePatience, [&](void* reply, unsigned timeout) {
        ib_portid_t to{};
        to.lid = lid;
        return pma_query_via(reply, &to, port, timeout, id, from) != nullptr;
    });
}

/// The values whose bits are set; the first has bit 0.
std::vector<int> selected(int mask, std::initializer_list<int> values)
{
    std::vector<int> chosen;
    for (const int value : values) {
        if (mask & 1)
            chosen.push_back(value);
        mask >>= 1;
    }
    return chosen;
}

RateSet rateSetOf(int widths, int speeds, int extendedSpeeds)
{
    constexpr int extendedSpeedsOff = 30;
    const int allSpeeds = (speeds & 7) | (extendedSpeeds == extendedSpeedsOff ? 0 : extendedSpeeds << 3);
    return {selected(widths, {1, 4, 8, 12, 2}),
            selected(allSpeeds, {2'500, 5'000, 10'000, 14'000, 25'000, 50'000, 100'000})};
}

struct CounterField {
    std::string_view name;
    MAD_FIELDS field;
    MAD_FIELDS wideField = IB_NO_FIELD;
};

constexpr auto counterFields = std::to_array<CounterField>({
    {"symbol_error", IB_PC_ERR_SYM_F},
    {"link_error_recovery", IB_PC_LINK_RECOVERS_F},
    {counter::linkDowned, IB_PC_LINK_DOWNED_F},
    {"port_rcv_errors", IB_PC_ERR_RCV_F},
    {"port_rcv_remote_physical_errors", IB_PC_ERR_PHYSRCV_F},
    {"port_rcv_switch_relay_errors", IB_PC_ERR_SWITCH_REL_F},
    {"port_xmit_discards", IB_PC_XMT_DISCARDS_F},
    {"port_xmit_constraint_errors", IB_PC_ERR_XMTCONSTR_F},
    {"port_rcv_constraint_errors", IB_PC_ERR_RCVCONSTR_F},
    {"local_link_integrity_errors", IB_PC_ERR_LOCALINTEG_F},
    {"excessive_buffer_overrun_errors", IB_PC_ERR_EXCESS_OVR_F},
    {"VL15_dropped", IB_PC_VL15_DROPPED_F},
    {"port_xmit_wait", IB_PC_XMT_WAIT_F},
    {"port_xmit_data", IB_PC_XMT_BYTES_F, IB_PC_EXT_XMT_BYTES_F},
    {"port_rcv_data", IB_PC_RCV_BYTES_F, IB_PC_EXT_RCV_BYTES_F},
    {"port_xmit_packets", IB_PC_XMT_PKTS_F, IB_PC_EXT_XMT_PKTS_F},
    {counter::packetsIn, IB_PC_RCV_PKTS_F, IB_PC_EXT_RCV_PKTS_F},
});

Readings readingsOf(std::optional<Attribute> basic, std::optional<Attribute> extended, CounterOptions options)
{
    Readings readings;
    for (const auto& [name, field, wideField] : counterFields) {
        if (field == IB_PC_XMT_WAIT_F && !options.transmitWait)
            continue;
        const bool wide = options.wideTraffic && wideField != IB_NO_FIELD;
        Reading reading{.bits = wide ? 64 : counterNamed(name)->bits};
        if (wide && extended)
            reading.value = extended->wide(wideField);
        else if (!wide && basic)
            reading.value = basic->narrow(field);
        readings.emplace(name, reading);
    }
    return readings;
}

NodeInfo nodeInfoIn(Attribute& node)
{
    std::array<char, 19> guid{};
    std::snprintf(guid.data(), guid.size(), "0x%016" PRIx64, node.wide(IB_NODE_GUID_F));
    return NodeInfo{guid.data(), node[IB_NODE_TYPE_F] == IB_NODE_SWITCH, node[IB_NODE_NPORTS_F],
                    node[IB_NODE_LOCAL_PORT_F]};
}

std::string descriptionIn(const Attribute& reply)
{
    const auto* text = reinterpret_cast<const char*>(reply.bytes.data());
    return std::string(trimmed({text, ::strnlen(text, IB_SMP_DATA_SIZE)}));
}

PortInfo portInfoIn(Attribute& fields)
{
    enum { LinkDown = 1, LinkActive = 4 };
    enum { Polling = 2, Configuring = 4, LinkUp = 5 };
    const int state = fields[IB_PORT_STATE_F];
    const int physical = fields[IB_PORT_PHYS_STATE_F];

    PortInfo info;
    if (state == LinkActive)
        info.state = PortState::Active;
    else if (state > LinkDown || physical == Configuring || physical == LinkUp)
        info.state = PortState::Training;
    else
        info.state = PortState::Down;
    info.polling = state == LinkDown && physical == Polling;
    if (const int lid = fields[IB_PORT_LID_F]; lid >= IB_MIN_UCAST_LID && lid <= IB_MAX_UCAST_LID)
        info.lid = lid;

    // An extended speed overrides the plain one, and sorts after it.
    const auto active = rateSetOf(fields[IB_PORT_LINK_WIDTH_ACTIVE_F], fields[IB_PORT_LINK_SPEED_ACTIVE_F],
                                  fields[IB_PORT_LINK_SPEED_EXT_ACTIVE_F]);
    if (state > LinkDown && !active.lanes.empty() && !active.laneMbps.empty())
        info.rate = LinkRate{active.lanes.back(), active.laneMbps.back()};
    info.rates.supported =
        rateSetOf(fields[IB_PORT_LINK_WIDTH_SUPPORTED_F], fields[IB_PORT_LINK_SPEED_SUPPORTED_F],
                  fields[IB_PORT_LINK_SPEED_EXT_SUPPORTED_F]);
    info.rates.enabled = rateSetOf(fields[IB_PORT_LINK_WIDTH_ENABLED_F], fields[IB_PORT_LINK_SPEED_ENABLED_F],
                                   fields[IB_PORT_LINK_SPEED_EXT_ENABLED_F]);
    return info;
}

Readings errorsIn(Attribute& counters)
{
    Readings errors;
    for (const auto& [name, field, wideField] : counterFields)
        if (const auto value = wideField == IB_NO_FIELD ? counters.narrow(field) : 0; value > 0)
            errors.emplace(name, Reading{value, counterNamed(name)->bits});
    return errors;
}

/// A datagram behind the kernel's header.
struct Envelope {
    alignas(8) std::array<std::uint8_t, sizeof(ib_user_mad) + IB_MAD_SIZE> bytes{};

    std::uint8_t* datagram() { return static_cast<std::uint8_t*>(umad_get_mad(bytes.data())); }
};

Answer answerIn(Envelope& envelope)
{
    std::uint8_t* datagram = envelope.datagram();
    const auto agent = mad_get_field(datagram, 0, IB_MAD_MGMTCLASS_F);
    if (umad_status(envelope.bytes.data()) != 0 ||
        mad_get_field(datagram, 0, agent == IB_SMI_DIRECT_CLASS ? IB_DRSMP_STATUS_F : IB_MAD_STATUS_F) != 0)
        return {};
    static_assert(IB_SMP_DATA_OFFS == IB_PC_DATA_OFFS);
    Attribute reply;
    std::memcpy(reply.bytes.data(), datagram + IB_PC_DATA_OFFS, IB_PC_DATA_SZ);
    if (agent == IB_PERFORMANCE_CLASS)
        return errorsIn(reply);
    const auto attribute = mad_get_field(datagram, 0, IB_MAD_ATTRID_F);
    if (attribute == IB_ATTR_NODE_INFO)
        return nodeInfoIn(reply);
    return attribute == IB_ATTR_NODE_DESC ? Answer(descriptionIn(reply)) : Answer(portInfoIn(reply));
}

} // namespace

Management::Management(ibmad_port* port) : m_port(port, mad_rpc_close_port)
{
    mad_rpc_set_retries(port, 1);
}

Result<Management> Management::open(const protocol::PortName& port)
{
    std::array<int, 3> classes{IB_SMI_CLASS, IB_SMI_DIRECT_CLASS, IB_PERFORMANCE_CLASS};
    std::string device = port.device;
    if (auto* opened = mad_rpc_open_port(device.data(), port.port, classes.data(), classes.size()))
        return Management(opened);

    // libibumad hides the reason, but the device files tell it.
    const char* firstDevice = "/dev/infiniband/umad0";
    if (::access(firstDevice, F_OK) != 0)
        return failure("The node has no /dev/infiniband/umad devices for management datagrams.",
                       "Load the ib_umad module there.");
    if (::access(firstDevice, R_OK | W_OK) != 0)
        return failure("Management datagrams need /dev/infiniband/umad*, which needs root.",
                       "Turn on sudo, log in as root, or give this user access to those devices.");
    return failure(port.device + " refuses to send management datagrams.",
                   "Check that smpquery works on the node.");
}

std::optional<NodeInfo> Management::nodeInfo(const Route& route) const
{
    auto reply = askSubnetAgent(m_port.get(), route, IB_ATTR_NODE_INFO);
    if (!reply)
        return std::nullopt;
    return nodeInfoIn(*reply);
}

std::optional<std::string> Management::nodeName(const Route& route) const
{
    const auto reply = askSubnetAgent(m_port.get(), route, IB_ATTR_NODE_DESC);
    if (!reply)
        return std::nullopt;
    return descriptionIn(*reply);
}

std::optional<PortInfo> Management::portInfo(const Route& route, int port) const
{
    auto reply = askSubnetAgent(m_port.get(), route, IB_ATTR_PORT_INFO, port);
    if (!reply)
        return std::nullopt;
    return portInfoIn(*reply);
}

std::optional<CounterOptions> Management::counterOptions(int lid) const
{
    auto reply = askPerformanceAgent(m_port.get(), lid, CLASS_PORT_INFO, 0);
    if (!reply)
        return std::nullopt;
    enum { ExtendedWidth = 1 << 9, ExtendedWidthWithoutCastCounters = 1 << 10, TransmitWait = 1 << 12 };
    const int mask = (*reply)[IB_CPI_CAPMASK_F];
    return CounterOptions{(mask & (ExtendedWidth | ExtendedWidthWithoutCastCounters)) != 0,
                          (mask & TransmitWait) != 0};
}

Readings Management::counters(int lid, int port, CounterOptions options) const
{
    const auto basic = askPerformanceAgent(m_port.get(), lid, IB_GSI_PORT_COUNTERS, port);
    if (!basic || !options.wideTraffic)
        return readingsOf(basic, std::nullopt, options);
    return readingsOf(basic, askPerformanceAgent(m_port.get(), lid, IB_GSI_PORT_COUNTERS_EXT, port), options);
}

std::optional<std::uint32_t> Management::send(const Query& query) const
{
    if (query.route.hops.size() > longestDirectedRoute)
        return std::nullopt;
    constexpr std::array<unsigned, 4> attributes{IB_ATTR_NODE_INFO, IB_ATTR_NODE_DESC, IB_ATTR_PORT_INFO,
                                                 IB_GSI_PORT_COUNTERS};
    // The kernel keeps the upper half of an id for itself.
    const auto id = static_cast<std::uint32_t>(mad_trid());
    ib_rpc_t request{.mgtclass = query.route.lid > 0 ? IB_SMI_CLASS : IB_SMI_DIRECT_CLASS,
                     .method = IB_MAD_METHOD_GET,
                     .attr = {attributes.at(static_cast<std::size_t>(query.kind))},
                     .dataoffs = IB_SMP_DATA_OFFS,
                     .datasz = IB_SMP_DATA_SIZE,
                     .trid = id};
    ib_portid_t to = addressOf(query.route);
    Attribute payload;
    if (query.kind == Query::Kind::PortInfo)
        request.attr.mod = query.port;
    if (query.kind == Query::Kind::Errors) {
        request.mgtclass = IB_PERFORMANCE_CLASS;
        to.qp = 1;
        to.qkey = IB_DEFAULT_QP1_QKEY;
        mad_set_field(payload.bytes.data(), 0, IB_PC_PORT_SELECT_F, query.port);
    }
    Envelope envelope;
    const int length = mad_build_pkt(envelope.bytes.data(), &request, &to, nullptr, payload.bytes.data());
    if (length < 0 ||
        umad_send(mad_rpc_portid(m_port.get()), mad_rpc_class_agent(m_port.get(), request.mgtclass),
                  envelope.bytes.data(), length, queuedPatience.count(), 0) < 0)
        return std::nullopt;
    return id;
}

std::optional<std::uint32_t> Management::receive(Answer& answer, Milliseconds patience) const
{
    Envelope envelope;
    int length = IB_MAD_SIZE;
    if (umad_recv(mad_rpc_portid(m_port.get()), envelope.bytes.data(), &length,
                  static_cast<int>(patience.count())) < 0)
        return std::nullopt;
    answer = answerIn(envelope);
    return static_cast<std::uint32_t>(mad_get_field64(envelope.datagram(), 0, IB_MAD_TRID_F));
}

Readings Management::unreadCounters(CounterOptions options)
{
    return readingsOf(std::nullopt, std::nullopt, options);
}

} // namespace lt::probe
