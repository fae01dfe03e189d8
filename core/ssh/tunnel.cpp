#include "ssh/tunnel.h"

#include "ssh/stream.h"

#include <array>
#include <poll.h>
#include <sys/socket.h>
#include <thread>

namespace lt::ssh {
namespace {

/// Carries bytes both ways until either side ends.
void carry(Stream& stream, int socket)
{
    std::string outward;
    std::string inward;
    for (;;) {
        outward.erase(0, stream.sendSome(outward));
        if (inward.empty())
            inward = stream.takeOutput();
        if (inward.empty() && (stream.ended() || stream.overflowed()))
            return;

        pollfd local{socket,
                     static_cast<short>((outward.empty() ? POLLIN : 0) | (inward.empty() ? 0 : POLLOUT)), 0};
        if (!stream.connection().pump(Deadline(Milliseconds::max()), &local) ||
            (local.revents & (POLLHUP | POLLERR)))
            return;
        if (local.revents & POLLOUT)
            inward.erase(0, std::max<ssize_t>(::send(socket, inward.data(), inward.size(), MSG_DONTWAIT), 0));
        if (local.revents & POLLIN) {
            std::array<char, 65536> block; // filled by recv
            const auto got = ::recv(socket, block.data(), block.size(), 0);
            if (got <= 0)
                return;
            outward.assign(block.data(), got);
        }
    }
}

class Tunnel : public Proxy {
public:
    Tunnel(std::unique_ptr<Stream> stream, Descriptor socket)
        : m_jumpHost(stream->connection().host()), m_stream(std::move(stream)), m_socket(std::move(socket)),
          m_thread([this] {
              carry(*m_stream, m_socket.get());
              ::shutdown(m_socket.get(), SHUT_RDWR);
          })
    {
    }

    ~Tunnel() override { ::shutdown(m_socket.get(), SHUT_RDWR); }

    std::string complaint() const override { return "through jump host " + m_jumpHost; }

private:
    std::string m_jumpHost;
    std::unique_ptr<Stream> m_stream;
    Descriptor m_socket;
    std::jthread m_thread;
};

} // namespace

Result<Transport> tunnelThrough(std::shared_ptr<Connection> jumpHost, const Settings& settings)
{
    auto ends = socketPair();
    if (!ends)
        return failure(ends.error());
    auto stream = Stream::forward(std::move(jumpHost), settings.hostName, settings.port,
                                  Deadline(settings.connectTimeout));
    if (!stream)
        return failure(stream.error());
    return Transport{std::make_unique<Tunnel>(std::move(*stream), std::move(ends->second)),
                     std::move(ends->first)};
}

} // namespace lt::ssh
