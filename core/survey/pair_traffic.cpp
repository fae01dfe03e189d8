#include "survey/pair_traffic.h"

#include "base/text.h"
#include "survey/logins.h"
#include "survey/node_sweeper.h"

#include <fmt/core.h>

namespace lt::survey {

PairTraffic::PairTraffic(Board& board, const std::vector<std::string>& hosts)
    : m_board(board), m_hosts(hosts.size())
{
    board.tell("Starting traffic between pairs of nodes");
    // Far apart in the list is likely on different switches.
    const std::size_t half = hosts.size() / 2;
    const std::size_t count = std::min(half, mostDirectHosts / 2);
    const Milliseconds moment(100);
    for (auto left = Milliseconds::zero(); !board.closed(); left -= moment) {
        const std::size_t starting = attend();
        if (m_pairs.size() < count && (starting < mostLoginsAtOnce || left <= Seconds(0))) {
            const std::size_t index = m_pairs.size() * half / count;
            NodeAccess access = board.request.access;
            access.host = hosts[index];
            access.peer = hosts[half + index];
            m_pairs.push_back(
                {access.host + " and " + access.peer,
                 startSweep(access, {.device = access.device,
                                     .sizes = {65'536},
                                     .seconds = board.request.seconds + std::chrono::hours(1)})});
            left = 2 * board.request.timeout;
        } else if (starting == 0 || left <= Seconds(0)) {
            return;
        }
        board.await([] { return false; }, moment);
    }
}

std::size_t PairTraffic::attend()
{
    std::size_t starting = 0;
    for (Pair& pair : m_pairs) {
        pair.status = pair.sweep->poll();
        if (pair.status.question)
            pair.sweep->answerLogin(m_board.askUser(*pair.status.question, {}));
        starting += pair.status.state == SweepStatus::State::Running && pair.status.fraction == 0 ? 1 : 0;
    }
    return starting;
}

void PairTraffic::report()
{
    std::size_t running = 0;
    for (const Pair& pair : m_pairs) {
        const SweepStatus status = pair.sweep->poll();
        if (pair.status.fraction == 0 || status.state == SweepStatus::State::Failed)
            m_board.addNote(fmt::format("No steady traffic ran between {}. {}", pair.names,
                                        status.problem.cause.empty() ? "It didn't start in time."
                                                                     : status.problem.text()));
        else if (const SweepResult result = pair.sweep->result(); !result.onTestedPort)
            m_board.addNote(
                fmt::format("The traffic between {} took another route: {}.", pair.names, result.path));
        else
            ++running;
    }
    m_board.addNote(fmt::format("Traffic ran between {} of the {}.", groupedDigits(2 * running),
                                countText(m_hosts, "host")));
}

} // namespace lt::survey
