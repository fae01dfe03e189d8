#include "survey/node_sweeper.h"

#include "base/i18n.h"
#include "survey/cluster_shell.h"
#include "survey/node_script.h"

#include <algorithm>
#include <atomic>
#include <thread>
#include <utility>

namespace lt::survey {

NodeSweeper::NodeSweeper(SurveyState& state, std::vector<std::string> hosts, Login first, std::string script)
    : m_state(state), m_hosts(std::move(hosts)), m_script(std::move(script))
{
    if (state.request.via.empty())
        m_hosts.insert(m_hosts.begin(), first.host);
    if (!state.request.via.empty() || m_hosts.size() > mostDirectHosts) {
        m_head = std::move(first.node);
        return;
    }
    for (const std::string& host : m_hosts)
        m_logins[host];
    m_logins[first.host] = std::move(first.node);
}

Result<> NodeSweeper::sweep()
{
    m_finished = 0;
    m_state.tell(i18np("Reading %1 node", "Reading %1 nodes", m_hosts.size()));
    if (!m_head)
        readDirectly();
    else if (auto ran =
                 runThroughClusterShell(m_head->session(), m_hosts, m_script, m_state.request.timeout,
                                        [this](const auto& host, const auto& output) { take(host, output); });
             !ran)
        return ran;
    m_hosts = std::exchange(m_answered, {});
    if (m_hosts.empty() && m_firstProblem)
        return failure(i18n("No node can be read.") + " " + m_firstProblem->cause, m_firstProblem->remedy);
    return {};
}

Result<> NodeSweeper::rest()
{
    m_state.await([] { return false; }, Milliseconds(250));
    return {};
}

void NodeSweeper::readDirectly()
{
    std::atomic<std::size_t> next = 0;
    std::vector<std::jthread> workers;
    while (workers.size() < std::min(mostLoginsAtOnce, m_hosts.size()))
        workers.emplace_back([&] {
            for (std::size_t index = next++; index < m_hosts.size() && !m_state.closed(); index = next++)
                take(m_hosts[index], runOn(m_hosts[index], m_logins.at(m_hosts[index])));
        });
}

Result<std::string> NodeSweeper::runOn(const std::string& host, std::unique_ptr<NodeLogin>& node)
{
    if (!node) {
        auto login = logIn(m_state, host);
        if (!login)
            return failure(login.error());
        node = std::move(login->node);
    }
    auto ran = node->session().run("exec sh", m_script, m_state.request.timeout);
    if (!ran)
        return failure(ran.error());
    if (ran->out.find(nodeScriptEnd) == std::string::npos)
        return failure(noShellProblem(host, ran->status, ran->err));
    return std::move(ran->out);
}

void NodeSweeper::take(const std::string& host, const Result<std::string>& output)
{
    const std::string& interface = m_state.request.access.device;
    const Problem problem =
        !output ? output.error()
        : interface.empty()
            ? Problem{i18n("%1: It has no physical fabric port.", host),
                      i18n("Check the adapter's driver, or name a virtual interface (--device).")}
            : Problem{i18n("%1: It has no interface %2.", host, interface)};
    const bool read = m_state.update([&] {
        const bool hasPorts =
            output && addNodeOutput(m_state.ledger, host, *output, m_state.request.margin) > 0;
        if (hasPorts)
            m_answered.push_back(host);
        else if (!m_firstProblem)
            m_firstProblem = problem;
        m_state.noteSwept(static_cast<double>(++m_finished) / static_cast<double>(m_hosts.size()));
        m_state.status.progress =
            i18np("Read %2 of %1 node", "Read %2 of %1 nodes", m_hosts.size(), groupedDigits(m_finished));
        return hasPorts;
    });
    if (!read)
        m_state.addUnreachable(host, problem);
}

} // namespace lt::survey
