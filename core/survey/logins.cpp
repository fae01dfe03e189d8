#include "survey/logins.h"

#include "base/i18n.h"

#include <algorithm>
#include <list>
#include <thread>

namespace lt::survey {
namespace {

/// A sound login is over by then, so that it stays the only one.
constexpr Seconds headStart(5);

Result<Login> logInUnlessCancelled(Board& board, const std::string& host,
                                   const ssh::Cancellation& cancellation)
{
    auto node = std::make_unique<NodeLogin>(
        host, board.request.access,
        NodeLogin::User{[&board](std::string progress) { board.tell(std::move(progress)); },
                        [&board, cancellation](news::LoginQuestion question) {
                            return board.askUser(std::move(question), cancellation);
                        }},
        cancellation);
    bool over = false;
    std::jthread watchdog([&] {
        if (!board.await([&] { return over; }, board.request.timeout))
            cancellation.cancel();
    });
    const auto loggedIn = node->logIn();
    board.update([&] { over = true; });
    watchdog.join();
    if (cancellation.cancelled())
        return failure(i18n("%1: The login gets no answer in time.", host),
                       i18n("Check that the node is up, or wait longer."));
    if (loggedIn)
        return Login{host, std::move(node)};
    cancellation.cancel();
    return failure(loggedIn.error());
}

} // namespace

Result<Login> logIn(Board& board, const std::string& host)
{
    return logInUnlessCancelled(board, host, board.newCancellation());
}

Result<Login> firstLogin(Board& board, std::vector<std::string>& hosts)
{
    struct Attempt {
        std::string host;
        ssh::Cancellation cancellation;
        std::optional<Result<Login>> outcome; ///< Under the board's mutex.
        std::jthread thread;
    };
    std::list<Attempt> attempts;
    std::optional<Problem> firstProblem;
    std::size_t next = 0;
    std::size_t failed = 0;
    std::size_t warnAt = 5;
    const auto ended = [&] {
        return std::find_if(attempts.begin(), attempts.end(),
                            [](const Attempt& each) { return each.outcome.has_value(); });
    };
    while (!board.closed() && (next < hosts.size() || !attempts.empty())) {
        if (next < hosts.size() && attempts.size() < mostLoginsAtOnce) {
            Attempt& attempt = attempts.emplace_back(Attempt{hosts[next++], board.newCancellation()});
            attempt.thread = std::jthread([&board, &attempt] {
                auto outcome = logInUnlessCancelled(board, attempt.host, attempt.cancellation);
                board.update([&] { attempt.outcome = std::move(outcome); });
            });
        }
        if (!board.await([&] { return ended() != attempts.end(); },
                         attempts.size() == 1 ? headStart : Seconds(1)))
            continue;
        const auto first = board.update(ended);
        const std::string host = first->host;
        Result<Login> outcome = std::move(*first->outcome);
        attempts.erase(first);
        hosts.erase(std::find(hosts.begin(), hosts.end(), host));
        --next;
        if (outcome) {
            for (const Attempt& other : attempts)
                other.cancellation.cancel();
            return outcome;
        }
        board.addUnreachable(host, outcome.error());
        firstProblem = firstProblem.value_or(outcome.error());
        if (++failed == warnAt && !hosts.empty()) {
            warnAt *= 10;
            board.update([&] {
                board.warnings.push_back(
                    i18n("No login has worked so far. Hosts tried: %1. Still to try: %2.",
                         groupedDigits(failed), groupedDigits(hosts.size())) +
                    " " + firstProblem->text());
            });
        }
    }
    return failure(firstProblem.value_or(Problem{i18n("No host is left to log in to.")}));
}

} // namespace lt::survey
