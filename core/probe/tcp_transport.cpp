#include "probe/tcp_transport.h"

#include <cstring>
#include <linux/tcp.h>
#include <netinet/in.h>
#include <poll.h>

namespace lt::probe {
namespace {

struct FrameHeader {
    std::uint32_t tag = 0;
    std::uint32_t bytes = 0;
};

class TcpStream final : public Transport {
public:
    TcpStream(Connector connect, std::size_t messageBytes)
        : m_connect(std::move(connect)),
          m_buffers(2, std::max(messageBytes, smallestSlot) + sizeof(FrameHeader))
    {
    }

    Result<> establish(const std::stop_token& stop) override
    {
        return m_connect(stop).map([this](Descriptor socket) {
            m_socket = std::move(socket);
            const int on = 1;
            ::setsockopt(m_socket.get(), IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
        });
    }

    std::span<std::byte> outgoing() override { return m_out.subspan(sizeof(FrameHeader)); }

    Progress send(std::uint32_t tag, std::size_t bytes) override
    {
        const FrameHeader header{tag, static_cast<std::uint32_t>(bytes)};
        std::memcpy(m_out.data(), &header, sizeof header);
        m_unsent = m_out.first(sizeof header + bytes);
        return continueSending();
    }

    Progress continueSending() override
    {
        const auto sent = ::send(m_socket.get(), m_unsent.data(), m_unsent.size(), MSG_NOSIGNAL);
        if (sent < 0)
            return noProgress();
        m_unsent = m_unsent.subspan(static_cast<std::size_t>(sent));
        return m_unsent.empty() ? Progress::Done : Progress::Some;
    }

    Progress receive(Incoming& message) override
    {
        if (m_delivered > 0) {
            m_received -= m_delivered;
            std::memmove(m_in.data(), m_in.data() + std::exchange(m_delivered, 0), m_received);
            if (const auto ahead = deliver(message); ahead != Progress::Some)
                return ahead;
        }
        const auto got = ::recv(m_socket.get(), m_in.data() + m_received, m_in.size() - m_received, 0);
        if (got < 0)
            return noProgress();
        if (got == 0)
            return broken({"The other node closed the connection.", "Check whether its probe was ended."});
        m_received += static_cast<std::size_t>(got);
        return deliver(message);
    }

    void sleep(Nanoseconds atMost) override
    {
        awaitDescriptor(m_socket.get(), m_unsent.empty() ? POLLIN : POLLOUT, atMost);
    }

    PathCounts pathCounts() const override
    {
        tcp_info info{};
        socklen_t length = sizeof info;
        ::getsockopt(m_socket.get(), IPPROTO_TCP, TCP_INFO, &info, &length);
        // What the other end reports as a duplicate was late, not lost.
        return {info.tcpi_total_retrans - std::min(info.tcpi_total_retrans, info.tcpi_dsack_dups),
                info.tcpi_delivered_ce};
    }

private:
    Progress deliver(Incoming& message)
    {
        FrameHeader header;
        if (m_received < sizeof header)
            return Progress::Some;
        std::memcpy(static_cast<void*>(&header), m_in.data(), sizeof header);
        if (header.bytes > m_in.size() - sizeof header)
            return broken({"A message's header arrived damaged.", "Check the path for damage to data."});
        if (m_received < sizeof header + header.bytes)
            return Progress::Some;
        message = {header.tag, m_in.subspan(sizeof header, header.bytes)};
        m_delivered = sizeof header + header.bytes;
        return Progress::Done;
    }

    Progress noProgress()
    {
        if (errno == EAGAIN || errno == EINTR)
            return Progress::None;
        const auto why = systemErrorText();
        return broken({"The connection broke: " + why + ".", "Check the network between the nodes."});
    }

    Connector m_connect;
    Descriptor m_socket;
    MessageBuffers m_buffers;
    std::span<std::byte> m_out = m_buffers.slot(0);
    std::span<std::byte> m_in = m_buffers.slot(1);
    std::span<std::byte> m_unsent;
    std::size_t m_received = 0;
    std::size_t m_delivered = 0; ///< The front of what was received, still in the caller's hands.
};

} // namespace

std::unique_ptr<Transport> tcpTransport(Connector connect, std::size_t messageBytes)
{
    return std::make_unique<TcpStream>(std::move(connect), messageBytes);
}

} // namespace lt::probe
