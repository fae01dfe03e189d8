#include "probe/management.h"

#include "base/text.h"

#include <infiniband/mad.h>

#include "probe/admission.h"
#include <cinttypes>
#include <cstdio>
#include <cstring>

namespace lt::probe {
namespace {

/// Reads an answer's fields.
struct Attribute {
    AttributeBytes bytes{};

    int operator[](MAD_FIELDS field) { return static_cast<int>(mad_get_field(bytes.data(), 0, field)); }
    std::uint64_t narrow(MAD_FIELDS field) { return mad_get_field(bytes.data(), 0, field); }
    std::uint64_t wide(MAD_FIELDS field) { return mad_get_field64(bytes.data(), 0, field); }
};

Get performanceGet(unsigned attribute, int lid, int port)
{
    return {Agent::Performance, attribute, {.lid = lid}, port};
}

std::optional<Attribute> answerTo(const Get& get, DatagramPort& port)
{
    const auto bytes = port.ask(get);
    return bytes ? std::optional(Attribute{*bytes}) : std::nullopt;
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

RateSet rateSetOf(int widths, int speeds, int extendedSpeeds, bool xdr)
{
    constexpr int extendedSpeedsOff = 30;
    const int extended = extendedSpeeds == extendedSpeedsOff ? 0 : extendedSpeeds & 0xF;
    return {selected(widths, {1, 4, 8, 12, 2}),
            selected((speeds & 7) | extended << 3 | (xdr ? 1 << 7 : 0),
                     {2'500, 5'000, 10'000, 14'000, 25'000, 50'000, 100'000, 200'000})};
}

struct CounterField {
    std::string_view name;
    MAD_FIELDS field;
    MAD_FIELDS wideField;
};

constexpr auto counterFields = std::to_array<CounterField>({
    {"symbol_error", IB_PC_ERR_SYM_F, IB_PC_EXT_ERR_SYM_F},
    {"link_error_recovery", IB_PC_LINK_RECOVERS_F, IB_PC_EXT_LINK_RECOVERS_F},
    {counter::linkDowned, IB_PC_LINK_DOWNED_F, IB_PC_EXT_LINK_DOWNED_F},
    {"port_rcv_errors", IB_PC_ERR_RCV_F, IB_PC_EXT_ERR_RCV_F},
    {"port_rcv_remote_physical_errors", IB_PC_ERR_PHYSRCV_F, IB_PC_EXT_ERR_PHYSRCV_F},
    {"port_rcv_switch_relay_errors", IB_PC_ERR_SWITCH_REL_F, IB_PC_EXT_ERR_SWITCH_REL_F},
    {"port_xmit_discards", IB_PC_XMT_DISCARDS_F, IB_PC_EXT_XMT_DISCARDS_F},
    {"port_xmit_constraint_errors", IB_PC_ERR_XMTCONSTR_F, IB_PC_EXT_ERR_XMTCONSTR_F},
    {"port_rcv_constraint_errors", IB_PC_ERR_RCVCONSTR_F, IB_PC_EXT_ERR_RCVCONSTR_F},
    {"local_link_integrity_errors", IB_PC_ERR_LOCALINTEG_F, IB_PC_EXT_ERR_LOCALINTEG_F},
    {"excessive_buffer_overrun_errors", IB_PC_ERR_EXCESS_OVR_F, IB_PC_EXT_ERR_EXCESS_OVR_F},
    {"VL15_dropped", IB_PC_VL15_DROPPED_F, IB_PC_EXT_VL15_DROPPED_F},
    {"port_xmit_wait", IB_PC_XMT_WAIT_F, IB_PC_EXT_XMT_WAIT_F},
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
        const CounterInfo& info = *counterNamed(name);
        const bool wide = info.trouble ? options.wideErrors : options.wideTraffic;
        Reading reading{.bits = wide ? 64 : info.bits};
        if (wide && extended)
            reading.value = extended->wide(wideField);
        else if (!wide && basic)
            reading.value = basic->narrow(field);
        readings.emplace(name, reading);
    }
    return readings;
}

} // namespace

Get nodeInfoGet(Route route)
{
    return {Agent::Subnet, IB_ATTR_NODE_INFO, std::move(route)};
}

Get descriptionGet(Route route)
{
    return {Agent::Subnet, IB_ATTR_NODE_DESC, std::move(route)};
}

Get portInfoGet(Route route, int port)
{
    return {Agent::Subnet, IB_ATTR_PORT_INFO, std::move(route), port};
}

Get partitionsGet(Route route)
{
    return {Agent::Subnet, IB_ATTR_PKEY_TBL, std::move(route)};
}

Get errorsGet(int lid, int port, bool wide)
{
    return performanceGet(wide ? IB_GSI_PORT_COUNTERS_EXT : IB_GSI_PORT_COUNTERS, lid, port);
}

Get counterOptionsGet(int lid)
{
    return performanceGet(CLASS_PORT_INFO, lid, 0);
}

NodeInfo nodeInfoIn(const AttributeBytes& bytes)
{
    Attribute node{bytes};
    std::array<char, 19> guid{};
    std::snprintf(guid.data(), guid.size(), "0x%016" PRIx64, node.wide(IB_NODE_GUID_F));
    return NodeInfo{guid.data(), node[IB_NODE_TYPE_F] == IB_NODE_SWITCH, node[IB_NODE_NPORTS_F],
                    node[IB_NODE_LOCAL_PORT_F]};
}

std::string descriptionIn(const AttributeBytes& bytes)
{
    const auto* text = reinterpret_cast<const char*>(bytes.data());
    return std::string(trimmed({text, ::strnlen(text, IB_SMP_DATA_SIZE)}));
}

PortInfo portInfoIn(const AttributeBytes& bytes, bool withXdr)
{
    Attribute fields{bytes};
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
    enum { HasSecondMask = 1 << 15, HasExtendedInfo = 1 << 1, HasXdr = 1 << 11 };
    const int secondMask = (fields[IB_PORT_CAPMASK_F] & HasSecondMask) != 0 ? fields[IB_PORT_CAPMASK2_F] : 0;
    info.knowsFec = (secondMask & HasExtendedInfo) != 0;
    info.knowsXdr = withXdr || (secondMask & HasXdr) != 0;
    info.polling = state == LinkDown && physical == Polling;
    if (const int lid = fields[IB_PORT_LID_F]; lid >= IB_MIN_UCAST_LID && lid <= IB_MAX_UCAST_LID)
        info.lid = lid;

    // LinkSpeedExtActive2, Supported2 and Enabled2, which older releases of libibmad lack, share one byte.
    enum { XdrActive = 1 << 5, XdrSupported = 1 << 3, XdrEnabled = 1 << 0 };
    const int xdr = info.knowsXdr ? bytes[56] : 0;
    // An extended speed overrides the plain one, and sorts after it.
    const auto active = rateSetOf(fields[IB_PORT_LINK_WIDTH_ACTIVE_F], fields[IB_PORT_LINK_SPEED_ACTIVE_F],
                                  fields[IB_PORT_LINK_SPEED_EXT_ACTIVE_F], (xdr & XdrActive) != 0);
    if (state > LinkDown && !active.lanes.empty() && !active.laneMbps.empty())
        info.rate = LinkRate{active.lanes.back(), active.laneMbps.back()};
    info.rates.supported =
        rateSetOf(fields[IB_PORT_LINK_WIDTH_SUPPORTED_F], fields[IB_PORT_LINK_SPEED_SUPPORTED_F],
                  fields[IB_PORT_LINK_SPEED_EXT_SUPPORTED_F], (xdr & XdrSupported) != 0);
    info.rates.enabled = rateSetOf(fields[IB_PORT_LINK_WIDTH_ENABLED_F], fields[IB_PORT_LINK_SPEED_ENABLED_F],
                                   fields[IB_PORT_LINK_SPEED_EXT_ENABLED_F], (xdr & XdrEnabled) != 0);
    return info;
}

protocol::PartitionKeys partitionsIn(const AttributeBytes& bytes)
{
    protocol::PartitionKeys keys(IB_SMP_DATA_SIZE / 2);
    for (std::size_t index = 0; index < keys.size(); ++index)
        keys[index] = bytes[2 * index] << 8 | bytes[2 * index + 1];
    return keys;
}

CounterOptions counterOptionsIn(const AttributeBytes& bytes)
{
    Attribute reply{bytes};
    enum {
        ExtendedWidth = 1 << 9,
        ExtendedWidthWithoutCastCounters = 1 << 10,
        TransmitWait = 1 << 12,
        FecCounters = 1 << 14
    };
    enum { WideErrors = 1 << 1 };
    const int mask = reply[IB_CPI_CAPMASK_F];
    const bool wide = (mask & (ExtendedWidth | ExtendedWidthWithoutCastCounters)) != 0;
    return CounterOptions{wide, (mask & TransmitWait) != 0,
                          wide && (reply[IB_CPI_CAPMASK2_F] & WideErrors) != 0, (mask & FecCounters) != 0};
}

Readings errorsIn(const AttributeBytes& bytes, bool wide)
{
    Attribute counters{bytes};
    Readings errors;
    for (const auto& [name, field, wideField] : counterFields)
        if (const auto value = wide ? counters.wide(wideField) : counters.narrow(field);
            value > 0 && counterNamed(name)->trouble)
            errors.emplace(name, Reading{value, wide ? 64 : counterNamed(name)->bits});
    return errors;
}

Management::Management(std::unique_ptr<DatagramWire> wire, SysfsPort port)
    : m_port(std::make_unique<DatagramPort>(std::move(wire))), m_sysfs(std::move(port))
{
}

protocol::PartitionKeys Management::limitingPartitions() const
{
    constexpr std::uint64_t fullMemberOfDefault = 0xFFFF;
    return numberAt(m_sysfs.directory / "pkeys/0") == fullMemberOfDefault ? protocol::PartitionKeys()
                                                                          : m_sysfs.partitionKeys();
}

std::optional<NodeInfo> Management::nodeInfo(const Route& route) const
{
    const auto reply = m_port->ask(nodeInfoGet(route));
    return reply ? std::optional(nodeInfoIn(*reply)) : std::nullopt;
}

std::optional<std::string> Management::nodeName(const Route& route) const
{
    const auto reply = m_port->ask(descriptionGet(route));
    return reply ? std::optional(descriptionIn(*reply)) : std::nullopt;
}

std::optional<PortInfo> Management::portInfo(const Route& route, int port, bool withXdr) const
{
    const auto reply = m_port->ask(portInfoGet(route, port));
    return reply ? std::optional(portInfoIn(*reply, withXdr)) : std::nullopt;
}

std::optional<CounterOptions> Management::counterOptions(const Endpoint& node) const
{
    const Get get = counterOptionsGet(node.lid.value_or(0));
    const auto first = askIfAdmitted(*this, get, node);
    const auto reply = first.busy ? m_port->ask(get) : first.bytes;
    return reply ? std::optional(counterOptionsIn(*reply)) : std::nullopt;
}

Readings Management::counters(int lid, int port, CounterOptions options) const
{
    askAheadForCounters(lid, port, options);
    const auto basic = options.wideErrors ? std::nullopt : answerTo(errorsGet(lid, port, false), *m_port);
    if (!options.wideErrors && (!basic || !options.wideTraffic))
        return readingsOf(basic, std::nullopt, options);
    return readingsOf(basic, answerTo(errorsGet(lid, port, true), *m_port), options);
}

void Management::askAheadForNodeInfo(const Route& route) const
{
    m_port->askAhead(nodeInfoGet(route));
}

void Management::askAheadForCounters(int lid, int port, CounterOptions options) const
{
    if (!options.wideErrors)
        m_port->askAhead(errorsGet(lid, port, false));
    if (options.wideTraffic)
        m_port->askAhead(errorsGet(lid, port, true));
}

Readings Management::unreadCounters(CounterOptions options)
{
    return readingsOf(std::nullopt, std::nullopt, options);
}

} // namespace lt::probe
