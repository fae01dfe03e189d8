#include "survey/logins.h"

#include "base/i18n.h"

#include <algorithm>
#include <list>
#include <thread>

namespace lt::survey {
namespace {

/// A sound login is over by then, so that it stays the only one.
constexpr Seconds headStart(5);

Result<Login> logInUnlessCancelled(SurveyState& state, const std::string& host,
                                   const ssh::Cancellation& cancellation)
{
    auto node = std::make_unique<NodeLogin>(
        host, state.request.access,
        NodeLogin::User{[&state](std::string progress) { state.tell(std::move(progress)); },
                        [&state, cancellation](news::LoginQuestion question) {
                            return state.askUser(std::move(question), cancellation);
                        }},
        cancellation);
    bool over = false;
    std::jthread watchdog([&] {
        if (!state.await([&] { return over; }, state.request.timeout))
            cancellation.cancel();
    });
    const auto loggedIn = node->logIn();
    state.update([&] { over = true; });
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

Result<Login> logIn(SurveyState& state, const std::string& host)
{
    return logInUnlessCancelled(state, host, state.newCancellation());
}

Result<Login> firstLogin(SurveyState& state, std::vector<std::string>& hosts)
{
    struct Attempt {
        std::string host;
        ssh::Cancellation cancellation;
        std::optional<Result<Login>> outcome; ///< Under the state's mutex.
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
    while (!state.closed() && (next < hosts.size() || !attempts.empty())) {
        if (next < hosts.size() && attempts.size() < mostLoginsAtOnce) {
            Attempt& attempt = attempts.emplace_back(Attempt{hosts[next++], state.newCancellation()});
            attempt.thread = std::jthread([&state, &attempt] {
                auto outcome = logInUnlessCancelled(state, attempt.host, attempt.cancellation);
                state.update([&] { attempt.outcome = std::move(outcome); });
            });
        }
        if (!state.await([&] { return ended() != attempts.end(); },
                         attempts.size() == 1 ? headStart : Seconds(1)))
            continue;
        const auto first = state.update(ended);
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
        state.addUnreachable(host, outcome.error());
        firstProblem = firstProblem.value_or(outcome.error());
        if (++failed == warnAt && !hosts.empty()) {
            warnAt *= 10;
            state.update([&] {
                state.warnings.push_back(
                    i18n("No login has worked so far. Hosts tried: %1. Still to try: %2.",
                         groupedDigits(failed), groupedDigits(hosts.size())) +
                    " " + firstProblem->text());
            });
        }
    }
    return failure(firstProblem.value_or(Problem{i18n("No host is left to log in to.")}));
}

} // namespace lt::survey
