#include "ssh/login_pool.h"

#include <algorithm>
#include <atomic>

namespace lt::ssh {
namespace {

/// After a sleep, a reboot or a change of network a connection may be dead without anybody having said so.
constexpr Patience patienceBeforeReuse{Seconds(1), 5};
/// Each holds a thread and a few descriptors. A survey logs in to fewer hosts than this.
constexpr std::size_t mostUnusedLogins = 64;

} // namespace

/// It is unused while only the pool holds it.
struct LoginPool::Kept {
    Route route;
    std::unique_ptr<SharedConnection> connection;
    Milliseconds keep{};
    std::atomic<Clock::time_point> usedAt = Clock::now();
};

struct LoginPool::Attempt {
    Route route;
    Waker over;
    std::optional<Problem> failure;
};

LoginPool& LoginPool::instance()
{
    static LoginPool pool;
    return pool;
}

LoginPool::LoginPool() : m_thread([this] { endUnused(); }) {}

LoginPool::~LoginPool()
{
    const std::lock_guard lock(m_mutex);
    m_closing = true;
    m_changed.notify_all();
}

Result<LoginPool::Lease> LoginPool::find(const Request& request, const Caller& caller)
{
    const Caller checker{caller.host, caller.cancellation, patienceBeforeReuse};
    // A silent one stays in the pool: its connection may yet come back with the network.
    Logins silent;
    std::unique_lock lock(m_mutex);
    while (!caller.cancelled()) {
        std::vector<std::pair<std::shared_ptr<Kept>, SharedConnection::Goal>> asked;
        for (const auto& kept : m_logins)
            if (kept->route == request.route && std::ranges::count(silent, kept) == 0 &&
                std::ranges::count(request.full, kept->connection.get(), &Lease::get) == 0)
                asked.emplace_back(kept, kept->connection->ping());
        for (const auto& [kept, answer] : asked) {
            lock.unlock();
            const auto answered = kept->connection->await(checker, answer, Deadline(Milliseconds::max()));
            lock.lock();
            if (answered)
                return lease(kept, request.keep);
            silent.push_back(kept);
        }
        if (!asked.empty())
            continue;

        const auto found = std::ranges::find(m_attempts, request.route, &Attempt::route);
        if (found == m_attempts.end())
            return logIn(request, lock);
        // NOLINTNEXTLINE(performance-unnecessary-copy-initialization): it leaves the list during the wait
        const auto attempt = *found;
        lock.unlock();
        request.onWait();
        becomesReady(attempt->over.descriptor(), POLLIN, Deadline(Milliseconds::max()), *caller.cancellation);
        lock.lock();
        // Trying the same in turn could lock the account.
        if (attempt->failure)
            return failure(*attempt->failure);
    }
    return failure(Problem());
}

Result<LoginPool::Lease> LoginPool::logIn(const Request& request, std::unique_lock<std::mutex>& lock)
{
    const auto attempt = m_attempts.emplace_back(std::make_shared<Attempt>(Attempt{request.route}));
    lock.unlock();
    auto connection = request.logIn();
    lock.lock();
    m_attempts.remove(attempt);
    attempt->over.wake();
    if (!connection) {
        if (!request.gaveUp())
            attempt->failure = connection.error();
        return failure(connection.error());
    }
    const auto kept = m_logins.emplace_back(std::make_shared<Kept>());
    kept->route = request.route;
    kept->connection = std::move(*connection);
    m_changed.notify_all();
    return lease(kept, request.keep);
}

LoginPool::Lease LoginPool::lease(const std::shared_ptr<Kept>& kept, Milliseconds keep)
{
    kept->keep = std::max(kept->keep, keep);
    return {kept->connection.get(), [kept](SharedConnection*) { kept->usedAt = Clock::now(); }};
}

void LoginPool::endUnused()
{
    std::unique_lock lock(m_mutex);
    while (!m_closing) {
        const auto now = Clock::now();
        auto next = now + std::chrono::hours(24);
        std::size_t unused = 0;
        Logins ended;
        // From the newest, so that the oldest go where there are too many.
        for (auto kept = m_logins.rbegin(); kept != m_logins.rend(); ++kept) {
            const bool inUse = kept->use_count() > 1;
            const auto due = (inUse ? now : (*kept)->usedAt.load()) + (*kept)->keep;
            if ((*kept)->connection->lost() || (!inUse && (due <= now || ++unused > mostUnusedLogins)))
                ended.push_back(std::move(*kept));
            else
                next = std::min(next, due);
        }
        std::erase(m_logins, nullptr);
        if (ended.empty()) {
            m_changed.wait_until(lock, next);
            continue;
        }
        // A ProxyCommand may take a moment to end.
        lock.unlock();
        ended.clear();
        lock.lock();
    }
}

} // namespace lt::ssh
