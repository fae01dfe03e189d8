#include "probe/verbs_transport.h"

#include "base/files.h"
#include "probe/path_counters.h"
#include "probe/verbs_calls.h"
#include "probe/verbs_library.h"

#include <algorithm>
#include <bit>
#include <cerrno>
#include <fcntl.h>
#include <poll.h>
#include <utility>

namespace lt::probe {
namespace {

constexpr std::uint32_t sendDepth = 64;
constexpr std::uint32_t signalPeriod = 16; ///< One send in so many asks for a completion.
// As perftest's ib_write_bw has them.
constexpr std::uint32_t floodMessageBytes = 64 << 10;
constexpr std::uint32_t floodDepth = 128;

tl::unexpected<Problem> verbsFailure(const char* action, int error)
{
    errno = error;
    const auto why = systemErrorText();
    return failure(std::string("Can't ") + action + ": " + why + ".",
                   error == ENOMEM ? "Raise the limit on locked memory (ulimit -l) for SSH logins."
                                   : "Check that ibv_rc_pingpong works between the two nodes.");
}

class QueuePair final : public VerbsTransport {
public:
    QueuePair(const VerbsCalls& verbs, VerbsDevice device, const SysfsPort& port, const protocol::Gid& gid,
              bool software, const protocol::OpenTraffic& request)
        : m_verbs(verbs), m_request(request), m_port(static_cast<std::uint8_t>(port.rdmaPort.port)),
          m_gidIndex(static_cast<std::uint8_t>(gid.index)), m_software(software), m_counters(port),
          m_buffers(2 * messageSlots, request.messageBytes),
          m_floodBuffers(request.takesFullLoad ? 2 : 0, floodMessageBytes), m_device(std::move(device))
    {
        m_address.gid = gid.address;
    }

    Result<> create()
    {
        return queryPort().and_then([this] { return createQueues(); }).and_then([this] {
            return initialise();
        });
    }

    const protocol::QueuePairAddress& address() const override { return m_address; }

    Result<> connect(const protocol::QueuePairAddress& remote) override
    {
        m_remote = remote;
        const auto mtu = static_cast<unsigned>(std::min(m_address.mtuBytes, remote.mtuBytes));
        ibv_qp_attr receiving{};
        receiving.qp_state = IBV_QPS_RTR;
        receiving.path_mtu = static_cast<ibv_mtu>(std::countr_zero(mtu) - 7);
        receiving.dest_qp_num = remote.number;
        receiving.rq_psn = remote.firstPacket;
        receiving.max_dest_rd_atomic = 1;
        receiving.min_rnr_timer = 12; // 0.64 ms
        receiving.ah_attr.dlid = static_cast<std::uint16_t>(remote.lid);
        receiving.ah_attr.port_num = m_port;
        receiving.ah_attr.sl = static_cast<std::uint8_t>(m_request.trafficClass.serviceLevel);
        if (m_needsGlobalRoute) {
            receiving.ah_attr.is_global = 1;
            receiving.ah_attr.grh.dgid =
                std::bit_cast<ibv_gid>(protocol::parseGid(remote.gid).value_or(protocol::GidBytes()));
            receiving.ah_attr.grh.sgid_index = m_gidIndex;
            receiving.ah_attr.grh.hop_limit = 64;
            // The two bits below the DSCP are for congestion marks, which the adapter sets.
            receiving.ah_attr.grh.traffic_class = static_cast<std::uint8_t>(m_request.trafficClass.dscp << 2);
        }
        if (const int error =
                m_verbs.modifyQp(m_queuePair.get(), &receiving,
                                 IBV_QP_STATE | IBV_QP_AV | IBV_QP_PATH_MTU | IBV_QP_DEST_QPN |
                                     IBV_QP_RQ_PSN | IBV_QP_MAX_DEST_RD_ATOMIC | IBV_QP_MIN_RNR_TIMER))
            return verbsFailure("find a way to the other node", error);

        ibv_qp_attr sending{};
        sending.qp_state = IBV_QPS_RTS;
        sending.timeout = m_software ? 17 : 14; // 537 ms, since a busy CPU delays acknowledgements; or 67 ms
        sending.retry_cnt = 6;                  // Soft-RoCE takes 7 to mean for ever
        sending.rnr_retry = 6;
        sending.sq_psn = m_address.firstPacket;
        sending.max_rd_atomic = 1;
        if (const int error =
                m_verbs.modifyQp(m_queuePair.get(), &sending,
                                 IBV_QP_STATE | IBV_QP_TIMEOUT | IBV_QP_RETRY_CNT | IBV_QP_RNR_RETRY |
                                     IBV_QP_SQ_PSN | IBV_QP_MAX_QP_RD_ATOMIC))
            return verbsFailure("connect the queue pair", error);
        return {};
    }

    std::span<std::byte> outgoing() override { return m_buffers.slot(m_filled % messageSlots); }

    Progress send(std::uint32_t tag, std::size_t bytes) override
    {
        if (m_sent - m_acknowledged == sendDepth && !reapSends())
            return Progress::Broken;
        auto piece = pieceOf(outgoing().first(bytes));
        // A slot comes round only after its message was answered, so a retransmission from it is ignored.
        m_filled += bytes > 0 ? 1 : 0;
        ibv_send_wr request{};
        request.wr_id = ++m_sent;
        request.sg_list = &piece;
        request.num_sge = bytes > 0 ? 1 : 0;
        request.opcode = IBV_WR_SEND_WITH_IMM;
        request.imm_data = tag;
        if (bytes > 0 && bytes <= m_inlineBytes)
            request.send_flags |= IBV_SEND_INLINE;
        if (m_sent % signalPeriod == 0)
            request.send_flags |= IBV_SEND_SIGNALED;
        ibv_send_wr* refused = nullptr;
        if (const int error = ibv_post_send(m_queuePair.get(), &request, &refused))
            return broken(verbsFailure("send", error).value());
        // While the message is on its way, this delays nothing.
        if (m_sent % signalPeriod == signalPeriod / 2 && !reapSends())
            return Progress::Broken;
        return Progress::Done;
    }

    Progress continueSending() override { return Progress::Done; }

    Progress receive(Incoming& message) override
    {
        if (const auto slot = std::exchange(m_usedSlot, std::nullopt))
            if (const auto posted = postReceive(*slot); !posted)
                return broken(posted.error());
        ibv_wc completion;
        const int count = ibv_poll_cq(m_arrivals.get(), 1, &completion);
        if (count == 0)
            return Progress::None;
        if (count < 0)
            return broken(verbsFailure("poll for completions", EIO).value());
        // A failed send flushes the receives, and says better what happened.
        if (completion.status != IBV_WC_SUCCESS)
            return reapSends() ? brokenBy(completion) : Progress::Broken;
        m_usedSlot = completion.wr_id;
        message = {completion.imm_data, m_buffers.slot(completion.wr_id).first(completion.byte_len)};
        return Progress::Done;
    }

    /// Returns at once after arming the queue: a completion may have come just before.
    void sleep(Nanoseconds atMost) override
    {
        if (!std::exchange(m_armed, true)) {
            ibv_req_notify_cq(m_arrivals.get(), 0);
            return;
        }
        ibv_cq* queue = nullptr;
        void* context = nullptr;
        if (awaitDescriptor(m_channel->fd, POLLIN, atMost) &&
            m_verbs.getCqEvent(m_channel.get(), &queue, &context) == 0) {
            m_verbs.ackCqEvents(queue, 1);
            m_armed = false;
        }
    }

    std::optional<Flood> flood(Nanoseconds length, const std::stop_token& stop) override
    {
        if (!m_floodMemory || m_remote.sinkAddress == 0)
            return Transport::flood(length, stop);
        // A device on the node's CPU would take seconds to work off a deep queue.
        const std::uint64_t depth = m_software ? 4 : floodDepth;
        const std::uint64_t first = m_sent;
        const auto begunAt = Clock::now();
        for (bool more = true; more || m_acknowledged < m_sent;) {
            more = Clock::now() < begunAt + length;
            if (more && m_sent - std::max(m_acknowledged, first) < depth && !postWrite())
                return std::nullopt;
            if (m_sent == first)
                break;
            if (!takeCompletions())
                return std::nullopt;
            if (stop.stop_requested()) {
                broken({"The traffic was stopped.", ""});
                return std::nullopt;
            }
        }
        return Flood{(m_sent - first) * floodMessageBytes, Clock::now() - begunAt};
    }

    PathCounts pathCounts() const override { return m_counters.read(); }

private:
    Progress brokenBy(const ibv_wc& completion)
    {
        return broken({std::string("The connection broke: ") + m_verbs.wcStatusStr(completion.status) + ".",
                       "Check that both ports are on the same network."});
    }

    bool postWrite()
    {
        ibv_sge piece{reinterpret_cast<std::uintptr_t>(m_floodBuffers.slot(0).data()), floodMessageBytes,
                      m_floodMemory->lkey};
        ibv_send_wr request{};
        request.wr_id = ++m_sent;
        request.sg_list = &piece;
        request.num_sge = 1;
        request.opcode = IBV_WR_RDMA_WRITE;
        request.send_flags = IBV_SEND_SIGNALED;
        request.wr.rdma = {m_remote.sinkAddress, m_remote.sinkKey};
        ibv_send_wr* refused = nullptr;
        const int error = ibv_post_send(m_queuePair.get(), &request, &refused);
        return error == 0 || broken(verbsFailure("send", error).value()) != Progress::Broken;
    }

    bool takeCompletions()
    {
        for (ibv_wc completion{}; ibv_poll_cq(m_departures.get(), 1, &completion) > 0;) {
            if (completion.status != IBV_WC_SUCCESS) {
                brokenBy(completion);
                return false;
            }
            m_acknowledged = completion.wr_id;
        }
        return true;
    }

    bool reapSends()
    {
        if (!takeCompletions())
            return false;
        // Every answer follows an acknowledgement, so only a broken path fills the queue.
        if (m_sent - m_acknowledged < sendDepth)
            return true;
        broken({"The other node answers, but acknowledges nothing.", ""});
        return false;
    }

    Result<> queryPort()
    {
        // The exported function fills the front of the structure, under an older name.
        ibv_port_attr port{};
        if (const int error =
                m_verbs.queryPort(m_device.get(), m_port, reinterpret_cast<_compat_ibv_port_attr*>(&port)))
            return verbsFailure("query the port", error);
        m_needsGlobalRoute =
            port.link_layer == IBV_LINK_LAYER_ETHERNET || (port.flags & IBV_QPF_GRH_REQUIRED);
        m_address.lid = port.lid <= 0xBFFF ? port.lid : 0;
        m_address.mtuBytes = 128 << std::clamp(port.active_mtu, IBV_MTU_256, IBV_MTU_4096);
        // Any number will do that differs from the last run's.
        m_address.firstPacket =
            static_cast<std::uint32_t>(Clock::now().time_since_epoch().count()) & 0xFFFFFF;
        return {};
    }

    Result<> createQueues()
    {
        m_domain.reset(m_verbs.allocPd(m_device.get()));
        if (!m_domain)
            return verbsFailure("allocate a protection domain", errno);
        m_memory.reset(m_verbs.regMr(m_domain.get(), m_buffers.all().data(), m_buffers.all().size(),
                                     IBV_ACCESS_LOCAL_WRITE));
        if (!m_memory)
            return verbsFailure("register memory", errno);
        if (m_request.takesFullLoad) {
            // Some hosts reach a fast link's rate only with relaxed ordering, which old drivers refuse.
            for (const int ordering : {int{IBV_ACCESS_RELAXED_ORDERING}, 0})
                if (!m_floodMemory)
                    m_floodMemory.reset(m_verbs.regMr(
                        m_domain.get(), m_floodBuffers.all().data(), m_floodBuffers.all().size(),
                        ordering | IBV_ACCESS_LOCAL_WRITE | IBV_ACCESS_REMOTE_WRITE));
            if (!m_floodMemory)
                return verbsFailure("register memory", errno);
            m_address.sinkAddress = reinterpret_cast<std::uintptr_t>(m_floodBuffers.slot(1).data());
            m_address.sinkKey = m_floodMemory->rkey;
        }
        const std::uint32_t departures = sendDepth + (m_floodMemory ? floodDepth : 0);
        m_channel.reset(m_verbs.createCompChannel(m_device.get()));
        if (!m_channel || ::fcntl(m_channel->fd, F_SETFL, O_NONBLOCK) != 0)
            return verbsFailure("create a completion channel", errno);
        m_arrivals.reset(m_verbs.createCq(m_device.get(), messageSlots, nullptr, m_channel.get(), 0));
        m_departures.reset(
            m_verbs.createCq(m_device.get(), static_cast<int>(departures), nullptr, nullptr, 0));
        if (!m_arrivals || !m_departures)
            return verbsFailure("create a completion queue", errno);

        // No call tells how much a device can send inline.
        for (const std::uint32_t inlineBytes : {220U, 64U, 0U}) {
            ibv_qp_init_attr shape{};
            shape.send_cq = m_departures.get();
            shape.recv_cq = m_arrivals.get();
            shape.cap = {departures, messageSlots, 1, 1, inlineBytes};
            shape.qp_type = IBV_QPT_RC;
            m_queuePair.reset(m_verbs.createQp(m_domain.get(), &shape));
            m_inlineBytes = inlineBytes;
            if (m_queuePair)
                break;
        }
        if (!m_queuePair)
            return verbsFailure("create a queue pair", errno);
        m_address.number = m_queuePair->qp_num;
        return {};
    }

    Result<> initialise()
    {
        ibv_qp_attr initial{};
        initial.qp_state = IBV_QPS_INIT;
        initial.port_num = m_port;
        initial.pkey_index = static_cast<std::uint16_t>(m_request.partitionIndex);
        initial.qp_access_flags = m_floodMemory ? IBV_ACCESS_REMOTE_WRITE : 0;
        if (const int error =
                m_verbs.modifyQp(m_queuePair.get(), &initial,
                                 IBV_QP_STATE | IBV_QP_PKEY_INDEX | IBV_QP_PORT | IBV_QP_ACCESS_FLAGS))
            return verbsFailure("initialise the queue pair", error);
        for (std::size_t slot = messageSlots; slot < 2 * messageSlots; ++slot)
            if (auto posted = postReceive(slot); !posted)
                return posted;
        return {};
    }

    ibv_sge pieceOf(std::span<std::byte> buffer) const
    {
        return {reinterpret_cast<std::uintptr_t>(buffer.data()), static_cast<std::uint32_t>(buffer.size()),
                m_memory->lkey};
    }

    Result<> postReceive(std::size_t slot)
    {
        auto piece = pieceOf(m_buffers.slot(slot));
        ibv_recv_wr request{.wr_id = slot, .sg_list = &piece, .num_sge = 1};
        ibv_recv_wr* refused = nullptr;
        if (const int error = ibv_post_recv(m_queuePair.get(), &request, &refused))
            return verbsFailure("post a receive", error);
        return {};
    }

    const VerbsCalls& m_verbs;
    protocol::OpenTraffic m_request;
    std::uint8_t m_port;
    std::uint8_t m_gidIndex;
    bool m_software;
    bool m_needsGlobalRoute = false;
    protocol::QueuePairAddress m_address;
    protocol::QueuePairAddress m_remote;

    PathCounters m_counters;

    MessageBuffers m_buffers;      ///< Those for sending, then those for receiving.
    MessageBuffers m_floodBuffers; ///< The source, and the only memory that the other node may write.
    std::size_t m_inlineBytes = 0;
    std::uint64_t m_filled = 0;
    std::uint64_t m_sent = 0;
    std::uint64_t m_acknowledged = 0;
    std::optional<std::size_t> m_usedSlot;
    bool m_armed = false;

    // Each needs those above it.
    VerbsDevice m_device;
    VerbsObject<ibv_pd> m_domain{nullptr, m_verbs.deallocPd};
    VerbsObject<ibv_mr> m_memory{nullptr, m_verbs.deregMr};
    VerbsObject<ibv_mr> m_floodMemory{nullptr, m_verbs.deregMr};
    VerbsObject<ibv_comp_channel> m_channel{nullptr, m_verbs.destroyCompChannel};
    VerbsObject<ibv_cq> m_arrivals{nullptr, m_verbs.destroyCq};
    VerbsObject<ibv_cq> m_departures{nullptr, m_verbs.destroyCq};
    VerbsObject<ibv_qp> m_queuePair{nullptr, m_verbs.destroyQp};
};

} // namespace

Result<std::unique_ptr<VerbsTransport>> VerbsTransport::open(const SysfsPort& port, const protocol::Gid& gid,
                                                             bool software,
                                                             const protocol::OpenTraffic& request)
{
    auto device = openVerbsDevice(port.rdmaPort.device);
    if (!device)
        return failure(device.error());
    auto queuePair =
        std::make_unique<QueuePair>(*verbsCalls(), std::move(*device), port, gid, software, request);
    if (const auto created = queuePair->create(); !created)
        return failure(created.error());
    return queuePair;
}

} // namespace lt::probe
