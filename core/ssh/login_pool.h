#pragma once

#include "ssh/shared_connection.h"

#include <condition_variable>
#include <list>

namespace lt::ssh {

/// All that two callers must agree on to share a login.
struct Route {
    std::filesystem::path configFile;
    std::vector<Settings> hops; ///< The host, then its jump hosts.

    bool operator==(const Route&) const = default;
};

/// The program's logins. Each stays for a while after its last use.
class LoginPool {
public:
    /// The login is in use while a copy of this lives.
    using Lease = std::shared_ptr<SharedConnection>;

    struct Request {
        Route route;
        Milliseconds keep;       ///< How long the login stays after this use.
        std::vector<Lease> full; ///< These won't do.
        std::function<Result<std::unique_ptr<SharedConnection>>()> logIn;
        std::function<bool()> gaveUp; ///< logIn failed by its own user's choice, which binds nobody else.
        std::function<void()> onWait; ///< Another thread is logging in.
    };

    static LoginPool& instance();
    ~LoginPool();

    /// A login that has just answered. Of all threads that find none, one logs in, and the others share its
    /// outcome, so that the user is asked once. A problem doesn't name the host yet.
    Result<Lease> find(const Request& request, const Caller& caller);

private:
    using Clock = std::chrono::steady_clock;
    struct Kept;
    struct Attempt;
    using Logins = std::vector<std::shared_ptr<Kept>>;

    LoginPool();
    Result<Lease> logIn(const Request& request, std::unique_lock<std::mutex>& lock);
    Lease lease(const std::shared_ptr<Kept>& kept, Milliseconds keep);
    void endUnused();

    std::mutex m_mutex;
    std::condition_variable m_changed;
    Logins m_logins;
    std::list<std::shared_ptr<Attempt>> m_attempts;
    bool m_closing = false;
    std::jthread m_thread; ///< Last, so that it is joined first.
};

} // namespace lt::ssh
