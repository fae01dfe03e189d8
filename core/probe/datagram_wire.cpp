#include "probe/datagram_wire.h"

#include "base/numbers.h"
#include "base/text.h"
#include "probe/sysfs.h"

#include <infiniband/mad.h>
#include <infiniband/umad.h>

#include <arpa/inet.h>
#include <cstring>
#include <map>
#include <unistd.h>

namespace lt::probe {
namespace {

constexpr EnumMap<Agent, int> agentClasses{{IB_SMI_CLASS, IB_PERFORMANCE_CLASS, 0x0A}};
constexpr int registerOffset = 36;

static_assert(sizeof(AttributeBytes) == IB_MAD_SIZE);
static_assert(IB_SMP_DATA_OFFS == IB_PC_DATA_OFFS);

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

using Umad = std::unique_ptr<ibmad_port, decltype([](ibmad_port* port) { mad_rpc_close_port(port); })>;

Umad openFor(std::vector<int> classes, std::string device, int port)
{
    return Umad(mad_rpc_open_port(device.data(), port, classes.data(), static_cast<int>(classes.size())));
}

class UmadWire final : public DatagramWire {
public:
    /// `forSubnet` is null where `general` serves all agents.
    UmadWire(Umad general, Umad forSubnet) : m_general(std::move(general)), m_forSubnet(std::move(forSubnet))
    {
    }

    std::optional<std::uint32_t> send(const Get& get, int partitionIndex, Milliseconds patience) override
    {
        // The kernel keeps the upper half of an id for itself.
        const auto id = static_cast<std::uint32_t>(mad_trid());
        const bool subnet = get.agent == Agent::Subnet;
        ib_rpc_t request{.mgtclass =
                             subnet && get.route.lid == 0 ? IB_SMI_DIRECT_CLASS : agentClasses[get.agent],
                         .method = IB_MAD_METHOD_GET,
                         .attr = {get.attribute, subnet ? static_cast<unsigned>(get.port) : get.page.id},
                         .dataoffs = get.agent == Agent::Vendor ? registerOffset : IB_SMP_DATA_OFFS,
                         .datasz = IB_SMP_DATA_SIZE,
                         .mkey = subnet ? m_managementKey : 0,
                         .trid = id};
        ib_portid_t to = addressOf(get.route);
        if (!subnet) {
            to.qp = 1;
            to.qkey = IB_DEFAULT_QP1_QKEY;
            if (const auto moved = m_redirections.find({to.lid, request.mgtclass});
                moved != m_redirections.end())
                to = moved->second;
            to.pkey_idx = partitionIndex;
        }
        AttributeBytes payload = payloadOf(get);
        m_subnetWasLast = subnet;
        Envelope envelope;
        ibmad_port* port = subnet && m_forSubnet ? m_forSubnet.get() : m_general.get();
        const int length = mad_build_pkt(envelope.bytes.data(), &request, &to, nullptr, payload.data());
        if (length < 0 || umad_send(mad_rpc_portid(port), mad_rpc_class_agent(port, request.mgtclass),
                                    envelope.bytes.data(), length, static_cast<int>(patience.count()), 0) < 0)
            return std::nullopt;
        return id;
    }

    std::optional<Arrival> receive(Milliseconds patience) override
    {
        ibmad_port* port = awaitAnswer(patience);
        Envelope envelope;
        int length = IB_MAD_SIZE;
        if (!port || umad_recv(mad_rpc_portid(port), envelope.bytes.data(), &length, 0) < 0)
            return std::nullopt;

        std::uint8_t* datagram = envelope.datagram();
        const auto agentClass = static_cast<int>(mad_get_field(datagram, 0, IB_MAD_MGMTCLASS_F));
        const auto status = mad_get_field(
            datagram, 0, agentClass == IB_SMI_DIRECT_CLASS ? IB_DRSMP_STATUS_F : IB_MAD_STATUS_F);
        const bool heard = umad_status(envelope.bytes.data()) == 0;
        if (heard && status == IB_MAD_STS_REDIRECT)
            noteRedirection(ntohs(umad_get_mad_addr(envelope.bytes.data())->lid), agentClass, datagram);
        Arrival arrival{.id = static_cast<std::uint32_t>(mad_get_field64(datagram, 0, IB_MAD_TRID_F)),
                        .heard = heard,
                        .busy = heard && (status & (IB_MAD_STS_BUSY | IB_MAD_STS_REDIRECT)) != 0};
        const int offset = agentClass == agentClasses[Agent::Vendor] ? registerOffset : IB_PC_DATA_OFFS;
        if (heard && status == 0)
            std::memcpy(arrival.bytes.emplace().data(), datagram + offset, IB_MAD_SIZE - offset);
        return arrival;
    }

private:
    /// The device that has one, or null. Two are watched in turn, since the simulator's poll takes only one.
    ibmad_port* awaitAnswer(Milliseconds patience) const
    {
        const auto has = [](const Umad& port, Milliseconds wait) {
            return umad_poll(mad_rpc_portid(port.get()), static_cast<int>(wait.count())) == 0;
        };
        if (!m_forSubnet)
            return has(m_general, patience) ? m_general.get() : nullptr;
        const Umad& likelier = m_subnetWasLast ? m_forSubnet : m_general;
        const Umad& other = m_subnetWasLast ? m_general : m_forSubnet;
        const auto until = steadyNow() + patience;
        do {
            if (has(other, {}))
                return other.get();
            if (has(likelier, Milliseconds(1)))
                return likelier.get();
        } while (steadyNow() < until);
        return nullptr;
    }

    /// Some agents live on another queue pair, which they name in place of an answer.
    void noteRedirection(int lid, int agentClass, std::uint8_t* datagram)
    {
        const auto field = [&](MAD_FIELDS name) { return mad_get_field(datagram, IB_PC_DATA_OFFS, name); };
        ib_portid_t& to = m_redirections[{lid, agentClass}];
        to.lid = field(IB_CPI_REDIRECT_LID_F) != 0 ? static_cast<int>(field(IB_CPI_REDIRECT_LID_F)) : lid;
        to.qp = field(IB_CPI_REDIRECT_QP_F);
        to.qkey = field(IB_CPI_REDIRECT_QKEY_F);
        to.sl = static_cast<std::uint8_t>(field(IB_CPI_REDIRECT_SL_F));
    }

    Umad m_general;
    Umad m_forSubnet;
    bool m_subnetWasLast = false;
    std::uint64_t m_managementKey = managementKeyIn(textAt(managementKeyFile));
    std::map<std::pair<int, int>, ib_portid_t> m_redirections; ///< By LID and class.
};

} // namespace

Result<std::unique_ptr<DatagramWire>> openUmad(const SysfsPort& port)
{
    const std::vector<int> subnetClasses{IB_SMI_CLASS, IB_SMI_DIRECT_CLASS};
    std::vector<int> classes{IB_PERFORMANCE_CLASS, agentClasses[Agent::Vendor]};
    const bool apart = !port.planesDevice.empty();
    if (!apart)
        classes.insert(classes.end(), subnetClasses.begin(), subnetClasses.end());
    Umad general = openFor(classes, port.rdmaPort.device, port.rdmaPort.port);
    Umad forSubnet = general && apart ? openFor(subnetClasses, port.planesDevice, 1) : nullptr;
    if (general && (forSubnet || !apart))
        return std::make_unique<UmadWire>(std::move(general), std::move(forSubnet));

    // libibumad hides the reason, but the device files tell it.
    const char* firstDevice = "/dev/infiniband/umad0";
    if (::access(firstDevice, F_OK) != 0)
        return failure("The node has no /dev/infiniband/umad devices, which it needs to read a switch.",
                       "Load the ib_umad module there.");
    if (::access(firstDevice, R_OK | W_OK) != 0)
        return failure("Reading a switch needs /dev/infiniband/umad*, which needs root.",
                       "Turn on sudo, log in as root, or give this user access to those devices.");
    if (port.lacksSubnetQueries && !apart)
        return failure(port.rdmaPort.device +
                           " sends queries to the switch only through a device of type SMI, "
                           "and has none.",
                       "As root, run: rdma dev add smi0 type SMI parent " + port.rdmaPort.device);
    return failure(port.rdmaPort.device + " refuses to send queries to the switch.",
                   "Check that smpquery works on the node.");
}

std::uint64_t managementKeyIn(std::string_view settings)
{
    std::uint64_t key = 0;
    for (const std::string_view line : piecesOf(settings, "\n"))
        if (const auto [name, value] = splitAt(line, '='); trimmed(name) == "m_key")
            key = decimalOrHexIn<std::uint64_t>(trimmed(value)).value_or(0);
    return key;
}

} // namespace lt::probe
