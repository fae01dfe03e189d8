#pragma once

#include "ssh/deadline.h"
#include "ssh/transport.h"

#include <cstdint>
#include <optional>
#include <poll.h>
#include <span>

struct ssh_session_struct;

namespace lt::ssh {

/// `problem` as the user sees it: naming the host, and as a cancellation where that was its real cause.
Problem problemOf(const std::string& host, Problem problem, const Cancellation& cancellation);

/// Owns a libssh session and its transport. After the handshake libssh never blocks, since its own
/// waits can outlast a dead socket: all waiting happens in pump().
class Connection {
public:
    Connection(std::string host, Transport transport, Cancellation cancellation);
    ~Connection();
    Connection(const Connection&) = delete;
    Connection& operator=(const Connection&) = delete;

    /// Exchanges keys. The host is not verified yet.
    Result<> handshake(const Settings& settings, const std::string& hostKeyAlgorithms);
    /// From now on, a node that stops answering counts as dead. Only after the login.
    void watchForSilence(Milliseconds interval, int mostUnanswered);

    /// Waits until something arrives, one of `others` is ready or the deadline passes, and lets libssh work.
    /// Fails once the connection is dead.
    Result<> pump(const Deadline& deadline, std::span<pollfd> others = {});
    Result<> health() const;
    /// Asks for a sign of life, which shows in bytesHeard().
    void ping();
    std::uint64_t bytesHeard() const;

    /// From now on only this cancellation ends it.
    void answerTo(Cancellation cancellation);

    ssh_session_struct* handle() const;
    const std::string& host() const { return m_host; }
    const Cancellation& cancellation() const { return m_cancellation; }

    /// Whether libssh's words for the last failure hold `part`.
    bool failedWith(std::string_view part) const;
    /// Adds what the server and the proxy said of the last failure, or libssh's words where its cause is
    /// unknown.
    std::string withDetails(std::string sentence) const;
    tl::unexpected<Problem> fail(std::string cause, std::string remedy) const;

private:
    struct Library;

    void stopBlocking();
    void keepAlive();

    std::string m_host;
    Cancellation m_cancellation;
    Transport m_transport;
    std::shared_ptr<const Descriptor> m_cancelGuard;
    std::unique_ptr<Library> m_library;

    std::uint64_t m_bytesSeen = 0;
    Milliseconds m_aliveInterval = Milliseconds::max();
    int m_aliveCountMax = 0;
    Deadline m_nextAliveCheck{Milliseconds::max()};
    int m_silentIntervals = 0;
};

} // namespace lt::ssh
