#include "ssh/connection.h"

#include "base/i18n.h"
#include "base/text.h"

#include <libssh/libssh.h>
#include <libssh/server.h> // declares ssh_send_keepalive

#include <algorithm>
#include <csignal>
#include <cstring>
#include <fcntl.h>
#include <sys/socket.h>

namespace lt::ssh {
namespace {

/// A handler that does nothing, since SIG_IGN would be inherited by the programs we start.
void surviveBrokenPipes()
{
    struct sigaction action {};
    if (::sigaction(SIGPIPE, nullptr, &action) != 0 || action.sa_handler != SIG_DFL)
        return;
    action.sa_handler = [](int) {};
    action.sa_flags = SA_RESTART;
    ::sigaction(SIGPIPE, &action, nullptr);
}

} // namespace

Problem problemOf(const std::string& host, Problem problem, const Cancellation& cancellation)
{
    if (cancellation.cancelled())
        // TRANSLATORS: A sentence that begins in lower case follows a host's name and a colon.
        problem = {i18n("the connection was cancelled."), i18n("Connect again to go on.")};
    problem.cause = host + ": " + problem.cause;
    return problem;
}

struct Connection::Library {
    ssh_session session = ssh_new();
    ssh_event event = ssh_event_new();
    ssh_counter_struct traffic{};
};

Connection::Connection(std::string host, Transport transport, Cancellation cancellation)
    : m_host(std::move(host)), m_cancellation(std::move(cancellation)), m_transport(std::move(transport)),
      m_cancelGuard(m_cancellation.guard(m_transport.socket.get())), m_library(std::make_unique<Library>())
{
    surviveBrokenPipes();
    ssh_set_counters(handle(), &m_library->traffic, nullptr);
}

Connection::~Connection()
{
    // Not ssh_disconnect: it forgets a socket that it was given without closing it.
    ssh_event_remove_session(m_library->event, handle());
    ssh_event_free(m_library->event);
    ssh_free(handle());
    ::shutdown(m_transport.socket.get(), SHUT_RDWR);
}

ssh_session Connection::handle() const
{
    return m_library->session;
}

Result<> Connection::handshake(const Settings& settings, const std::string& hostKeyAlgorithms)
{
    struct Algorithms {
        ssh_options_e option;
        const char* keyword;
        const std::string& list;
    };
    for (const auto& [option, keyword, list] :
         std::initializer_list<Algorithms>{{SSH_OPTIONS_KEY_EXCHANGE, "KexAlgorithms", settings.keyExchanges},
                                           {SSH_OPTIONS_CIPHERS_C_S, "Ciphers", settings.ciphers},
                                           {SSH_OPTIONS_CIPHERS_S_C, "Ciphers", settings.ciphers},
                                           {SSH_OPTIONS_HMAC_C_S, "MACs", settings.macs},
                                           {SSH_OPTIONS_HMAC_S_C, "MACs", settings.macs},
                                           {SSH_OPTIONS_HOSTKEYS, "HostKeyAlgorithms", hostKeyAlgorithms},
                                           {SSH_OPTIONS_PUBLICKEY_ACCEPTED_TYPES, "PubkeyAcceptedAlgorithms",
                                            settings.userKeyAlgorithms}}) {
        if (ssh_options_set(handle(), option, list.c_str()) != SSH_OK)
            return badInput(
                i18n("LinkTriage supports none of the %1 that the SSH configuration allows.", keyword),
                i18n("Allow one of OpenSSH's other defaults for this host."));
    }

    const bool readConfiguration = false;
    const long timeout = settings.connectTimeout.count();
    const socket_t socket = ::fcntl(m_transport.socket.get(), F_DUPFD_CLOEXEC, 0); // libssh closes it
    if (socket < 0)
        return failure(i18n("can't open a socket (%1).", systemErrorText()),
                       i18n("Close some programs, then try again."));
    ssh_options_set(handle(), SSH_OPTIONS_FD, &socket);
    ssh_options_set(handle(), SSH_OPTIONS_HOST, "node"); // required, but unused beside a socket
    ssh_options_set(handle(), SSH_OPTIONS_PROCESS_CONFIG, &readConfiguration);
    ssh_options_set(handle(), SSH_OPTIONS_USER, settings.user.c_str());
    ssh_options_set(handle(), SSH_OPTIONS_TIMEOUT, &timeout);
    ssh_options_set(handle(), SSH_OPTIONS_RSA_MIN_SIZE, &settings.smallestRsaKey);

    if (ssh_connect(handle()) == SSH_OK) {
        stopBlocking();
        return {};
    }
    if (failedWith("Timeout"))
        return failure(i18n("timed out after %1 waiting for the SSH server to answer.",
                            durationText(settings.connectTimeout)),
                       i18n("Check that the node isn't hung or overloaded, and that the port is sshd's."));
    const std::string allowAnAlgorithm = i18n("For an old server, allow one of its own in ssh_config, as in "
                                              "\"HostKeyAlgorithms +ssh-rsa\".");
    if (failedWith("no match for method")) {
        // "kex error : no match for method kex algos: server [a,b], client [c]"
        const auto offered = splitAt(splitAt(ssh_get_error(handle()), '[').second, ']').first;
        return failure(
            i18n("it has no algorithm in common with this computer. It offers %1.", printableLine(offered)),
            allowAnAlgorithm);
    }
    // Where the server's list comes in one read with its greeting, libssh overwrites that reason.
    const char* greeting = ssh_get_serverbanner(handle());
    if (failedWith("Socket error") && greeting && bytesHeard() > std::strlen(greeting) + std::strlen("\r\n"))
        return failure(
            i18n("the connection ended after the server listed its algorithms. It probably has "
                 "no algorithm in common with this computer; `ssh -vv` to the same host lists them."),
            allowAnAlgorithm);
    // Where the socket was closed before libssh first looked at it, its error is "Success".
    if (failedWith("Socket error") || bytesHeard() == 0)
        return failure(withDetails(i18n("it closed the connection before the login began.")),
                       i18n("It may be starting, or busy with other logins: try again. If it goes on, check "
                            "that the port is sshd's, and that this computer is allowed in."));
    return failure(withDetails(i18n("no SSH connection can be set up.")),
                   i18n("Check that the port is sshd's; `ssh -v` to the same host shows more."));
}

void Connection::stopBlocking()
{
    ssh_set_blocking(handle(), 0);
    // libssh made the socket blocking, and a send to a frozen node would then outlast any deadline.
    ::fcntl(m_transport.socket.get(), F_SETFL, O_NONBLOCK);
    ssh_event_add_session(m_library->event, handle());
}

void Connection::watchForSilence(Milliseconds interval, int mostUnanswered)
{
    m_aliveInterval = interval;
    m_aliveCountMax = mostUnanswered;
    m_nextAliveCheck = Deadline(m_aliveInterval);
}

Result<> Connection::pump(const Deadline& deadline, std::span<pollfd> others)
{
    if (auto healthy = health(); !healthy)
        return healthy;

    // Any libssh call may have taken in what the caller is waiting for; then it must look again first.
    const bool news = m_library->traffic.in_bytes != m_bytesSeen;
    const bool sending = ssh_get_poll_flags(handle()) & SSH_WRITE_PENDING;
    std::vector<pollfd> waits(others.begin(), others.end());
    waits.push_back({m_transport.socket.get(), static_cast<short>(POLLIN | (sending ? POLLOUT : 0)), 0});
    ::poll(waits.data(), waits.size(), news ? 0 : std::min(deadline.left(), m_nextAliveCheck.left()));
    std::copy_n(waits.begin(), others.size(), others.begin());
    ssh_event_dopoll(m_library->event, 0);
    keepAlive();
    return {};
}

/// libssh's keepalive reports success on a dead link, so silence is counted here.
void Connection::keepAlive()
{
    if (m_library->traffic.in_bytes != m_bytesSeen) {
        m_bytesSeen = m_library->traffic.in_bytes;
        m_silentIntervals = 0;
        m_nextAliveCheck = Deadline(m_aliveInterval);
    } else if (m_nextAliveCheck.passed()) {
        ++m_silentIntervals;
        m_nextAliveCheck = Deadline(m_aliveInterval);
        ping();
    }
}

void Connection::ping()
{
    // Twice, because a call that collects the previous answer sends nothing.
    ssh_send_keepalive(handle());
    ssh_send_keepalive(handle());
}

std::uint64_t Connection::bytesHeard() const
{
    return m_library->traffic.in_bytes;
}

void Connection::answerTo(Cancellation cancellation)
{
    m_cancellation = std::move(cancellation);
    m_cancelGuard = m_cancellation.guard(m_transport.socket.get());
}

Result<> Connection::health() const
{
    const auto lost = [this](std::string cause) {
        return fail(std::move(cause),
                    i18n("Check that the node is up and can be reached, then connect again."));
    };
    if (m_cancellation.cancelled() || !ssh_is_connected(handle()) ||
        (ssh_get_status(handle()) & (SSH_CLOSED | SSH_CLOSED_ERROR)))
        return lost(withDetails(i18n("the SSH connection was lost.")));
    if (m_silentIntervals > m_aliveCountMax)
        return lost(i18n("the SSH connection was lost: no answer for %1.",
                         Deadline(m_aliveInterval * m_silentIntervals).text()));
    return {};
}

bool Connection::failedWith(std::string_view part) const
{
    return std::string_view(ssh_get_error(handle())).find(part) != std::string_view::npos;
}

std::string Connection::withDetails(std::string sentence) const
{
    const std::string words(trimmed(printableLine(ssh_get_error(handle()))));
    if (failedWith("SSH_MSG_DISCONNECT")) // "Received SSH_MSG_DISCONNECT: 2:reason"
        sentence += " " + i18n("The server said: \"%1\"", splitAt(splitAt(words, ':').second, ':').second);
    else if (ssh_get_error_code(handle()) == SSH_FATAL && !failedWith("Socket error") && bytesHeard() > 0)
        sentence += " " + i18n("Detail: \"%1\"", words);
    return m_transport.proxy ? sentence + " " + m_transport.proxy() : sentence;
}

tl::unexpected<Problem> Connection::fail(std::string cause, std::string remedy) const
{
    return failure(problemOf(m_host, {std::move(cause), std::move(remedy)}, m_cancellation));
}

} // namespace lt::ssh
