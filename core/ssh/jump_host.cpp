#include "ssh/jump_host.h"

#include "base/i18n.h"
#include "ssh/stream.h"

#include <array>
#include <atomic>
#include <poll.h>
#include <sys/socket.h>

namespace lt::ssh {
namespace {

constexpr std::chrono::minutes longestIdleJumpHost(15);
/// After a sleep or a change of network the connection may be dead without anybody having said so.
constexpr Seconds jumpHostTimeout(5);

} // namespace

/// What a caller and the jump host's thread share.
struct JumpHost::Request {
    enum class State { Waiting, Open, Refused, Unanswered };

    std::string hostName;
    int port = 0;
    Problem refusal; ///< Written before the state.
    std::atomic<State> state = State::Waiting;
    Waker settled;

    void settle(State outcome)
    {
        if (auto waiting = State::Waiting; state.compare_exchange_strong(waiting, outcome))
            settled.wake();
    }
};

struct JumpHost::Tunnel {
    std::shared_ptr<Request> request;
    Descriptor socket;
    std::unique_ptr<Stream> stream;
    std::uint64_t heardBefore = 0;
    Deadline answerDue{jumpHostTimeout};
    bool open = false;
    bool over = false;
    std::string outward;
    std::string inward;

    /// It goes on after the caller has given up, since libssh can't drop a channel that is half open.
    void advanceOpening()
    {
        const auto opened = stream->forward(request->hostName, request->port);
        if (!opened) {
            request->refusal = opened.error();
            over = true;
            request->settle(stream->connection().health() ? Request::State::Refused
                                                          : Request::State::Unanswered);
        } else if (*opened) {
            open = true;
            request->settle(Request::State::Open);
        } else if (answerDue.passed() && stream->connection().bytesHeard() == heardBefore) {
            request->settle(Request::State::Unanswered);
        }
    }

    /// Does what needs no waiting, and returns what to wait for.
    pollfd prepare()
    {
        if (!open)
            advanceOpening();
        if (!open)
            return {-1, 0, 0};
        outward.erase(0, stream->sendSome(outward));
        if (inward.empty())
            inward = stream->takeOutput();
        over = inward.empty() && (stream->ended() || stream->overflowed());
        return {socket.get(),
                static_cast<short>((outward.empty() ? POLLIN : 0) | (inward.empty() ? 0 : POLLOUT)), 0};
    }

    void carry(short events)
    {
        over = over || (events & (POLLHUP | POLLERR));
        if (events & POLLOUT)
            inward.erase(
                0, std::max<ssize_t>(
                       ::send(socket.get(), inward.data(), inward.size(), MSG_DONTWAIT | MSG_NOSIGNAL), 0));
        if (events & POLLIN) {
            std::array<char, 65536> block; // filled by recv
            const auto got = ::recv(socket.get(), block.data(), block.size(), 0);
            over = over || got <= 0;
            outward.assign(block.data(), std::max<ssize_t>(got, 0));
        }
    }
};

JumpHost::JumpHost(std::shared_ptr<Connection> connection) : m_name(connection->host())
{
    // It outlives the session for which it was opened.
    connection->answerTo(m_stop);
    m_thread = std::jthread(&JumpHost::serve, this, std::move(connection));
}

JumpHost::~JumpHost()
{
    m_stop.cancel();
}

std::optional<Result<Transport>> JumpHost::tunnelTo(const Settings& settings,
                                                    const Cancellation& cancellation)
{
    auto ends = socketPair();
    if (!ends)
        return failure(ends.error());
    const auto request = std::make_shared<Request>();
    request->hostName = settings.hostName;
    request->port = settings.port;
    {
        const std::lock_guard lock(m_mutex);
        if (m_gone)
            return std::nullopt;
        m_requests.emplace_back(request, std::move(ends->second));
    }
    m_waker.wake();

    const Deadline deadline(std::max(settings.connectTimeout, jumpHostTimeout + Seconds(2)));
    becomesReady(request->settled.descriptor(), POLLIN, deadline, cancellation);
    switch (request->state) {
    case Request::State::Open:
        return Transport{
            [self = shared_from_this()] { return i18n("It is reached through jump host %1.", self->m_name); },
            std::move(ends->first)};
    case Request::State::Refused:
        return failure(request->refusal);
    case Request::State::Unanswered:
        return std::nullopt;
    case Request::State::Waiting:
        break;
    }
    return failure(i18n("%1: connecting to %2 port %3 timed out after %4.", m_name, settings.hostName,
                        settings.port, deadline.text()),
                   i18n("Check that the node is up, and that the jump host can reach it."));
}

void JumpHost::admit(const std::shared_ptr<Connection>& connection, std::list<Tunnel>& tunnels)
{
    std::unique_lock lock(m_mutex);
    auto requests = std::exchange(m_requests, {});
    lock.unlock();
    for (auto& [request, socket] : requests)
        tunnels.push_back(
            {request, std::move(socket), std::make_unique<Stream>(connection), connection->bytesHeard()});
    // A node that is down keeps the request waiting too; this tells the two apart.
    if (!requests.empty())
        connection->ping();
}

void JumpHost::serve(const std::shared_ptr<Connection>& connection)
{
    std::list<Tunnel> tunnels;
    for (Deadline idle(longestIdleJumpHost); !idle.passed();) {
        m_waker.reset();
        admit(connection, tunnels);
        std::vector<pollfd> waits{{m_waker.descriptor(), POLLIN, 0}};
        Milliseconds longest = longestIdleJumpHost;
        for (Tunnel& tunnel : tunnels) {
            waits.push_back(tunnel.prepare());
            if (tunnel.over || !tunnel.open)
                longest = std::min(longest, Milliseconds(tunnel.over ? 0 : 250));
        }
        if (!connection->pump(Deadline(longest), waits))
            break;
        auto wait = waits.begin();
        for (Tunnel& tunnel : tunnels)
            tunnel.carry((++wait)->revents);
        if (!tunnels.empty())
            idle = Deadline(longestIdleJumpHost);
        tunnels.remove_if([](const Tunnel& tunnel) { return tunnel.over; });
    }

    const std::lock_guard lock(m_mutex);
    m_gone = true;
    for (const auto& [request, socket] : std::exchange(m_requests, {}))
        request->settle(Request::State::Unanswered);
    for (const Tunnel& tunnel : tunnels)
        tunnel.request->settle(Request::State::Unanswered);
}

} // namespace lt::ssh
