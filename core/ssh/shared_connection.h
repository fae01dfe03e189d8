#pragma once

#include "ssh/caller.h"
#include "ssh/connection.h"

#include <mutex>
#include <thread>

struct ssh_channel_struct;

namespace lt::ssh {

/// A logged-in connection that any number of threads use. A thread of its own takes in what arrives, so no
/// caller depends on another. They take turns at libssh, and nobody waits for the network during a turn.
class SharedConnection {
public:
    SharedConnection(std::unique_ptr<Connection> connection, Patience patience);
    ~SharedConnection();

    /// The right to call libssh, and to touch what its callbacks write.
    class Turn {
    public:
        explicit Turn(SharedConnection& shared) : m_shared(shared), m_lock(shared.m_mutex) {}
        ~Turn() { m_shared.passOn(); }
        Connection* operator->() const { return m_shared.m_connection.get(); }

    private:
        SharedConnection& m_shared;
        std::lock_guard<std::mutex> m_lock;
    };

    /// What a caller waits for. `done` is called during a turn.
    struct Goal {
        std::function<bool()> done;
        /// Then only the caller tries it, after any traffic. Otherwise any thread does, and wakes the caller
        /// once it holds.
        bool callsLibrary = false;
    };
    /// False where the deadline passes or `other` is ready first. Fails once the connection is dead.
    Result<bool> await(const Caller& caller, const Goal& goal, const Deadline& deadline,
                       pollfd* other = nullptr);
    Result<> health(const Caller& caller);
    bool lost();

    /// Asks for a sign of life, and returns the goal of hearing one.
    Goal ping();

    // These are for during a turn.
    /// libssh's words for the last channel that was refused.
    const std::string& lastRefusal() const { return m_refusal; }
    /// Takes over a channel that is half open, which libssh can't drop.
    void abandon(ssh_channel_struct* channel) { m_abandoned.push_back(channel); }
    int commands = 0; ///< Those ever asked for, less those refused.

private:
    using Clock = std::chrono::steady_clock;
    struct Waiter {
        const Caller* caller;
        const Goal* goal;
    };

    void serve();
    void passOn();
    void noteArrivals();
    void askForSignOfLife();
    /// How long until it must be called again. Nothing where the host has been silent for too long.
    std::optional<Milliseconds> listen(Patience patience);
    bool dead() const { return m_fellSilent || !m_connection->connected(); }
    Result<> healthInTurn(const Caller& caller) const;

    const std::unique_ptr<Connection> m_connection;
    const Patience m_patience;
    const Waker m_waker;
    std::mutex m_mutex;
    std::vector<Waiter> m_waiters;
    std::vector<ssh_channel_struct*> m_abandoned;
    std::string m_refusal;
    std::uint64_t m_heard = 0;
    std::uint64_t m_carried = 0;
    Clock::time_point m_heardAt = Clock::now();
    std::optional<Clock::time_point> m_askedAt; ///< Of the first ping since then.
    bool m_sending = false;                     ///< The thread waits for room in the socket.
    bool m_fellSilent = false;
    bool m_closing = false;
    std::jthread m_thread; ///< Last, so that it is joined first.
};

} // namespace lt::ssh
