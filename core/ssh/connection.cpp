#include "ssh/connection.h"

#include "base/i18n.h"
#include "base/text.h"

#include <libssh/libssh.h>

#include <array>
#include <cstring>

namespace lt::ssh {

struct Connection::Library {
    ssh_session session = ssh_new();
    ssh_event event = ssh_event_new();
    ssh_counter_struct traffic{};
};

Connection::Connection(std::string host, Transport transport, Cancellation cancellation)
    : m_host(std::move(host)), m_cancellation(std::move(cancellation)), m_transport(std::move(transport)),
      m_cancelGuard(m_cancellation->guard(m_transport.socket.get())), m_library(std::make_unique<Library>())
{
    startSockets();
    ssh_set_counters(handle(), &m_library->traffic, nullptr);
}

Connection::~Connection()
{
    // Not ssh_disconnect: it forgets a socket that it was given without closing it.
    ssh_event_remove_session(m_library->event, handle());
    ssh_event_free(m_library->event);
    ssh_free(handle());
    shutDown(m_transport.socket.get());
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
    const auto timeout = static_cast<long>(settings.connectTimeout.count());
    const socket_t socket = duplicateOf(m_transport.socket.get()).release(); // libssh closes it
    if (socket == SSH_INVALID_SOCKET)
        return failure(i18n("can't open a socket (%1).", socketError().message()),
                       i18n("Close some programs, then try again."));
    ssh_options_set(handle(), SSH_OPTIONS_FD, &socket);
    ssh_options_set(handle(), SSH_OPTIONS_HOST, "node"); // required, but unused beside a socket
    ssh_options_set(handle(), SSH_OPTIONS_PROCESS_CONFIG, &readConfiguration);
    ssh_options_set(handle(), SSH_OPTIONS_USER, settings.user.c_str());
    ssh_options_set(handle(), SSH_OPTIONS_TIMEOUT, &timeout);
    ssh_options_set(handle(), SSH_OPTIONS_RSA_MIN_SIZE, &settings.smallestRsaKey);

    if (ssh_connect(handle()) == SSH_OK) {
        ssh_set_blocking(handle(), 0);
        // libssh made the socket blocking, and a send to a frozen node would then outlast any deadline.
        stopBlocking(static_cast<int>(socket));
        ssh_event_add_session(m_library->event, handle());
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

bool Connection::pump(const Deadline& deadline)
{
    if (!connected())
        return false;
    // Any libssh call may have taken in what the caller is waiting for; then it must look again first.
    // On Windows, shutting the socket down doesn't end a wait for it.
    std::array waits{waitOn(socket(), POLLIN | (sending() ? POLLOUT : 0)),
                     waitOn(m_cancellation ? m_cancellation->descriptor() : -1, POLLIN)};
    awaitAny(waits, bytesHeard() != m_bytesSeen ? 0 : deadline.left());
    work();
    m_bytesSeen = bytesHeard();
    return true;
}

void Connection::work()
{
    ssh_event_dopoll(m_library->event, 0);
}

bool Connection::connected() const
{
    return !(m_cancellation && m_cancellation->cancelled()) && ssh_is_connected(handle()) &&
           !(ssh_get_status(handle()) & (SSH_CLOSED | SSH_CLOSED_ERROR));
}

bool Connection::sending() const
{
    return ssh_get_status(handle()) & SSH_WRITE_PENDING;
}

std::uint64_t Connection::bytesHeard() const
{
    return m_library->traffic.in_bytes;
}

std::uint64_t Connection::bytesCarried() const
{
    return bytesHeard() + m_library->traffic.out_bytes;
}

void Connection::forgetCancellation()
{
    m_cancelGuard.reset();
    m_cancellation.reset();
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

} // namespace lt::ssh
