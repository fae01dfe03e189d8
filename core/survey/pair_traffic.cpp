#include "survey/pair_traffic.h"

#include "base/i18n.h"
#include "casefile/site_settings.h"
#include "survey/logins.h"
#include "survey/node_sweeper.h"

namespace lt::survey {

PairTraffic::PairTraffic(SurveyState& state, const std::vector<std::string>& hosts)
    : m_state(state), m_hosts(state.update([&] { return state.hosts.size(); }))
{
    state.tell(i18n("Starting traffic between pairs of nodes"));
    const TrafficClass trafficClass =
        state.request.trafficClass.value_or(loadSettings().value_or(builtInSettings()).trafficClass);
    // Far apart in the list is likely on different switches.
    const std::size_t half = hosts.size() / 2;
    const std::size_t count = std::min(half, mostDirectHosts / 2);
    const Milliseconds moment(100);
    for (auto left = Milliseconds::zero(); !state.closed(); left -= moment) {
        const std::size_t starting = attend();
        if (m_pairs.size() < count && (starting < mostLoginsAtOnce || left <= Seconds(0))) {
            const std::size_t index = m_pairs.size() * half / count;
            NodeAccess access = state.request.access;
            access.host = hosts[index];
            access.peer = hosts[half + index];
            m_pairs.push_back({access.host, access.peer,
                               startSweep(access, {.device = access.device,
                                                   .sizes = {65'536},
                                                   .seconds = state.request.seconds + std::chrono::hours(1),
                                                   .jobsAgreed = state.jobsAgreed,
                                                   .trafficClass = trafficClass})});
            left = 2 * state.request.timeout;
        } else if (starting == 0 || left <= Seconds(0)) {
            return;
        }
        state.await([] { return false; }, moment);
    }
}

std::size_t PairTraffic::attend()
{
    std::size_t starting = 0;
    for (Pair& pair : m_pairs) {
        pair.status = pair.sweep->poll();
        if (pair.status.question)
            pair.sweep->answerLogin(m_state.askUser(*pair.status.question, {}));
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
            m_state.addNote(
                i18n("No steady traffic ran between %1 and %2.", pair.host, pair.peer) + " " +
                (status.problem.cause.empty() ? i18n("It didn't start in time.") : status.problem.text()));
        else if (const SweepResult result = pair.sweep->result(); !result.onTestedPort)
            m_state.addNote(i18n("The traffic between %1 and %2 took another route: %3.", pair.host,
                                 pair.peer, result.path));
        else
            ++running;
    }
    m_state.addNote(i18np("Traffic ran between %2 of the %1 host.", "Traffic ran between %2 of the %1 hosts.",
                          m_hosts, groupedDigits(2 * running)));
}

} // namespace lt::survey
