#include "probe/verbs_transport.h"

#include "base/files.h"
#include "probe/verbs_calls.h"
#include "probe/verbs_library.h"

#include <algorithm>
#include <bit>
#include <cerrno>
#include <fcntl.h>
#include <poll.h>
#include <sched.h>
#include <utility>

namespace lt::probe {
namespace {

constexpr std::size_t queueDepth = 16;

tl::unexpected<Problem> verbsFailure(const char* action, int error)
{
    errno = error;
    const auto why = systemErrorText();
    return failure(std::string("Can't ") + action + ": " + why + ".",
                   error == ENOMEM ? "Raise the limit on locked memory (ulimit -l) for SSH logins."
                                   : "Check that ibv_rc_pingpong works between the two nodes.");
}

/// Spinning on the only CPU would starve the driver and the sampling.
bool hasCpuToSpare()
{
    cpu_set_t allowed;
    return ::sched_getaffinity(0, sizeof allowed, &allowed) != 0 || CPU_COUNT(&allowed) > 1;
}

class QueuePair final : public VerbsTransport {
public:
    QueuePair(const VerbsCalls& verbs, VerbsDevice device, int port, const protocol::Gid& gid, bool software)
        : m_verbs(verbs), m_port(static_cast<std::uint8_t>(port)),
          m_gidIndex(static_cast<std::uint8_t>(gid.index)), m_software(software), m_device(std::move(device))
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
        if (m_needsGlobalRoute) {
            receiving.ah_attr.is_global = 1;
            receiving.ah_attr.grh.dgid =
                std::bit_cast<ibv_gid>(protocol::parseGid(remote.gid).value_or(protocol::GidBytes()));
            receiving.ah_attr.grh.sgid_index = m_gidIndex;
            receiving.ah_attr.grh.hop_limit = 64;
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

    Result<> send(const MessageBytes& message) override
    {
        // Every answer follows an acknowledgement, so only a broken path fills the queue.
        if (m_sent - m_acknowledged == queueDepth)
            return failure("The other node answers, but acknowledges nothing.", "");
        auto& buffer = m_buffers.sending[m_sent++ % queueDepth];
        buffer = message;
        auto piece = pieceOf(buffer);
        ibv_send_wr request{};
        request.sg_list = &piece;
        request.num_sge = 1;
        request.opcode = IBV_WR_SEND;
        request.send_flags = IBV_SEND_SIGNALED;
        ibv_send_wr* refused = nullptr;
        if (const int error = ibv_post_send(m_queuePair.get(), &request, &refused))
            return verbsFailure("send", error);
        return {};
    }

    Result<bool> receive(MessageBytes& message, Clock::time_point deadline) override
    {
        // Done here, while the next message is on its way, it delays nothing.
        if (const auto slot = std::exchange(m_usedSlot, std::nullopt))
            if (const auto posted = postReceive(*slot); !posted)
                return failure(posted.error());
        for (;;) {
            ibv_wc completion{};
            const int count = ibv_poll_cq(m_completions.get(), 1, &completion);
            if (count < 0)
                return verbsFailure("poll for completions", EIO);
            if (count == 0) {
                if (Clock::now() >= deadline)
                    return false;
                if (m_channel)
                    sleepUntilCompletion(deadline);
            } else if (completion.status != IBV_WC_SUCCESS) {
                return failure(std::string("The connection broke: ") +
                                   m_verbs.wcStatusStr(completion.status) + ".",
                               "Check that both ports are on the same network.");
            } else if (completion.opcode & IBV_WC_RECV) {
                message = m_buffers.receiving[completion.wr_id];
                m_usedSlot = completion.wr_id;
                return true;
            } else {
                ++m_acknowledged;
            }
        }
    }

private:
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
        m_memory.reset(m_verbs.regMr(m_domain.get(), &m_buffers, sizeof m_buffers, IBV_ACCESS_LOCAL_WRITE));
        if (!m_memory)
            return verbsFailure("register memory", errno);
        if (!hasCpuToSpare()) {
            m_channel.reset(m_verbs.createCompChannel(m_device.get()));
            if (!m_channel || ::fcntl(m_channel->fd, F_SETFL, O_NONBLOCK) != 0)
                return verbsFailure("create a completion channel", errno);
        }
        m_completions.reset(m_verbs.createCq(m_device.get(), 2 * queueDepth, nullptr, m_channel.get(), 0));
        if (!m_completions)
            return verbsFailure("create a completion queue", errno);

        ibv_qp_init_attr shape{};
        shape.send_cq = shape.recv_cq = m_completions.get();
        shape.cap = {
            .max_send_wr = queueDepth, .max_recv_wr = queueDepth, .max_send_sge = 1, .max_recv_sge = 1};
        shape.qp_type = IBV_QPT_RC;
        m_queuePair.reset(m_verbs.createQp(m_domain.get(), &shape));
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
        if (const int error =
                m_verbs.modifyQp(m_queuePair.get(), &initial,
                                 IBV_QP_STATE | IBV_QP_PKEY_INDEX | IBV_QP_PORT | IBV_QP_ACCESS_FLAGS))
            return verbsFailure("initialise the queue pair", error);
        for (std::size_t slot = 0; slot < queueDepth; ++slot)
            if (auto posted = postReceive(slot); !posted)
                return posted;
        return {};
    }

    ibv_sge pieceOf(MessageBytes& buffer) const
    {
        return {reinterpret_cast<std::uintptr_t>(buffer.data()), messageBytes, m_memory->lkey};
    }

    Result<> postReceive(std::size_t slot)
    {
        auto piece = pieceOf(m_buffers.receiving[slot]);
        ibv_recv_wr request{.wr_id = slot, .sg_list = &piece, .num_sge = 1};
        ibv_recv_wr* refused = nullptr;
        if (const int error = ibv_post_recv(m_queuePair.get(), &request, &refused))
            return verbsFailure("post a receive", error);
        return {};
    }

    /// Returns at once after arming the queue: a completion may have come just before.
    void sleepUntilCompletion(Clock::time_point deadline)
    {
        if (!std::exchange(m_armed, true)) {
            ibv_req_notify_cq(m_completions.get(), 0);
            return;
        }
        const auto left = std::chrono::ceil<std::chrono::milliseconds>(deadline - Clock::now()).count();
        pollfd channel{m_channel->fd, POLLIN};
        ibv_cq* queue = nullptr;
        void* context = nullptr;
        if (::poll(&channel, 1, std::max(0, static_cast<int>(left))) > 0 &&
            m_verbs.getCqEvent(m_channel.get(), &queue, &context) == 0) {
            m_verbs.ackCqEvents(queue, 1);
            m_armed = false;
        }
    }

    const VerbsCalls& m_verbs;
    std::uint8_t m_port;
    std::uint8_t m_gidIndex;
    bool m_software;
    bool m_needsGlobalRoute = false;
    protocol::QueuePairAddress m_address;

    struct alignas(64) {
        std::array<MessageBytes, queueDepth> sending;
        std::array<MessageBytes, queueDepth> receiving;
    } m_buffers{};
    std::uint64_t m_sent = 0;
    std::uint64_t m_acknowledged = 0;
    std::optional<std::size_t> m_usedSlot;
    bool m_armed = false;

    // Each needs those above it.
    VerbsDevice m_device;
    VerbsObject<ibv_pd> m_domain{nullptr, m_verbs.deallocPd};
    VerbsObject<ibv_mr> m_memory{nullptr, m_verbs.deregMr};
    VerbsObject<ibv_comp_channel> m_channel{nullptr, m_verbs.destroyCompChannel};
    VerbsObject<ibv_cq> m_completions{nullptr, m_verbs.destroyCq};
    VerbsObject<ibv_qp> m_queuePair{nullptr, m_verbs.destroyQp};
};

} // namespace

Result<std::unique_ptr<VerbsTransport>> VerbsTransport::open(const protocol::PortName& port,
                                                             const protocol::Gid& gid, bool software)
{
    auto device = openVerbsDevice(port.device);
    if (!device)
        return failure(device.error());
    auto queuePair = std::make_unique<QueuePair>(*verbsCalls(), std::move(*device), port.port, gid, software);
    if (const auto created = queuePair->create(); !created)
        return failure(created.error());
    return queuePair;
}

} // namespace lt::probe
