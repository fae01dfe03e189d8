#include "ssh/transport.h"

#include "base/i18n.h"
#include "ssh/child.h"

#include <array>
#include <future>
#include <netdb.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <sys/socket.h>
#include <thread>

namespace lt::ssh {
namespace {

using Addresses = std::shared_ptr<const addrinfo>;

Result<Addresses> lookUpNow(const Settings& settings)
{
    const addrinfo wanted{.ai_family = settings.addressFamily, .ai_socktype = SOCK_STREAM};
    addrinfo* found = nullptr;
    const auto port = std::to_string(settings.port);
    if (const int error = ::getaddrinfo(settings.hostName.c_str(), port.c_str(), &wanted, &found))
        return failure(error == EAI_AGAIN
                           ? i18n("can't find the address of %1: no name server answers.", settings.hostName)
                           : i18n("can't find the address of %1.", settings.hostName),
                       i18n("Check the spelling, and that this computer is on the cluster's network."));
    return Addresses(found, ::freeaddrinfo);
}

/// getaddrinfo can't be interrupted, so it gets a thread that can be left behind.
Result<Addresses> lookUp(const Settings& settings, const Cancellation& cancellation)
{
    std::promise<Result<Addresses>> promise;
    auto addresses = promise.get_future();
    const Waker done;
    std::thread([settings, done, answer = std::move(promise)]() mutable {
        answer.set_value(lookUpNow(settings));
        done.wake();
    }).detach();
    const Deadline deadline(settings.connectTimeout);
    if (!becomesReady(done.descriptor(), POLLIN, deadline, cancellation))
        return failure(i18n("looking up %1 timed out after %2.", settings.hostName, deadline.text()),
                       i18n("Check this computer's network, or give the node's IP address."));
    return addresses.get();
}

/// Returns an errno value, or 0.
int connectSocket(int socket, const addrinfo& address, const Deadline& deadline,
                  const Cancellation& cancellation)
{
    if (::connect(socket, address.ai_addr, address.ai_addrlen) != 0 && errno != EINPROGRESS)
        return errno;
    if (!becomesReady(socket, POLLOUT, deadline, cancellation))
        return ETIMEDOUT;
    int error = 0;
    socklen_t size = sizeof error;
    return ::getsockopt(socket, SOL_SOCKET, SO_ERROR, &error, &size) == 0 ? error : errno;
}

Problem connectProblem(const Settings& settings, int error)
{
    const auto place = i18nc("a host and its TCP port", "%1 port %2", settings.hostName, settings.port);
    if (error == ECONNREFUSED)
        return {i18n("%1 refused the connection.", place),
                i18n("Check that sshd runs there, and on that port.")};
    return {
        error == ETIMEDOUT ? i18n("connecting to %1 timed out.", place)
        : error == EHOSTUNREACH || error == ENETUNREACH
            ? i18n("can't reach %1: it is off, or on another network.", place)
            : i18n("can't reach %1 (%2).", place, std::generic_category().message(error)),
        i18n("Check that the node is up, and whether it must be reached through a jump host (ProxyJump).")};
}

} // namespace

bool becomesReady(int descriptor, short event, const Deadline& deadline, const Cancellation& cancellation)
{
    std::array<pollfd, 2> waits{{{descriptor, event, 0}, {cancellation.descriptor(), POLLIN, 0}}};
    while (::poll(waits.data(), waits.size(), deadline.left()) < 0 && errno == EINTR) {
    }
    return waits[0].revents != 0 && !cancellation.cancelled();
}

Result<Transport> connectDirectly(const Settings& settings, const Cancellation& cancellation)
{
    const auto addresses = lookUp(settings, cancellation);
    if (!addresses)
        return failure(addresses.error());
    int error = 0;
    for (const auto* address = addresses->get(); address && !cancellation.cancelled();
         address = address->ai_next) {
        Descriptor socket(::socket(address->ai_family, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0));
        error = socket
                    ? connectSocket(socket.get(), *address, Deadline(settings.connectTimeout), cancellation)
                    : errno;
        if (error == 0) {
            const int on = 1;
            ::setsockopt(socket.get(), IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
            return Transport{nullptr, std::move(socket)};
        }
    }
    return failure(connectProblem(settings, error));
}

Result<Transport> startProxyCommand(const std::string& command)
{
    auto ends = socketPair();
    if (!ends)
        return failure(ends.error());
    auto child = Child::start({"/bin/sh", "-c", "exec " + command}, ends->second.get(), ends->second.get());
    if (!child)
        return failure(child.error());
    const auto proxy = [running = std::make_shared<Child>(std::move(*child))] {
        const auto words = running->complaint();
        return words.empty() ? i18n("It is reached through a ProxyCommand.")
                             : i18n("Its ProxyCommand said: %1", words);
    };
    return Transport{proxy, std::move(ends->first)};
}

Result<std::pair<Descriptor, Descriptor>> socketPair()
{
    std::array<int, 2> ends{};
    if (::socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0)
        return failure(i18n("can't create a socket (%1).", systemErrorText()),
                       i18n("Close some programs, then try again."));
    return std::pair(Descriptor(ends[0]), Descriptor(ends[1]));
}

} // namespace lt::ssh
