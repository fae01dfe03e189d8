#include "rack/shell_channel.h"

#include "base/i18n.h"
#include "base/numbers.h"
#include "base/random_digits.h"
#include "ssh/quote.h"

#include <fmt/format.h>

#include <tuple>

namespace lt {
namespace {

constexpr Seconds greetingPatience(120);
/// The limit that the script below gives a tool, and time for the network.
constexpr Seconds answerPatience(8);
constexpr Seconds feedingInterval(2);
constexpr std::size_t longestAnswer = 4 << 20;

// Old nodes have no timeout(1), so a watchdog in sh keeps the limits. A line's own background
// processes end with it. A node may take hours to notice a dead connection, so a keeper, orphaned to be
// outside the tree that it ends, must be fed.
constexpr std::string_view shellFunctions = R"sh(
PATH=$PATH:/usr/sbin:/sbin:/opt/gm/bin:/opt/mx/bin LC_ALL=C
export PATH LC_ALL
offspring() {
    ps -A -o pid= -o ppid= | awk -v top="$1" '
        function below(pid,  each) { for (each in parent) if (parent[each] == pid) { print each; below(each) } }
        { parent[$1] = $2 }
        END { below(top) }'
}
end_tree() { kill -s KILL "$1" $(offspring "$1"); }
limited() {
    (exec 2>&1; trap '[ "$!" = "$earlier" ] || end_tree $! 2>/dev/null' EXIT; earlier=$!; eval "$2") </dev/null &
    tool=$!
    (trap 'kill -s KILL $!; wait; exit' TERM; sleep "$1" & wait $! && end_tree $tool) </dev/null >/dev/null &
    watchdog=$!
    wait $tool
    status=$?
    kill $watchdog
    wait $watchdog
    return $status
} 2>/dev/null
keeper=$(
    trap '' USR1
    (
        trap 'hunger=0' USR1
        hunger=0
        while [ $hunger -lt 5 ]; do sleep 2; kill -s 0 $$ || exit; hunger=$((hunger + 1)); done
        end_tree $$
    ) </dev/null >/dev/null 2>&1 &
    echo $!
)
feed() { kill -s USR1 $keeper; }
answer() { feed; printf '\n%s %s\n' "$mark" "$1"; }
run() { limited 3 "$1"; answer $?; }
running=
keep_running() {
    ended=
    if [ -n "$running" ] && kill -s 0 $running 2>/dev/null; then answer; return; fi
    if [ -n "$running" ]; then wait $running; ended=$?; fi
    limited 30 "$1" >/dev/null 2>&1 &
    running=$!
    answer $ended
}
end_running() { [ -z "$running" ] || end_tree $running 2>/dev/null; running=; }
stop_running() { end_running; answer; }
trap 'end_running; end_tree $keeper 2>/dev/null' EXIT
trap exit HUP PIPE
answer
)sh";

} // namespace

ShellChannel::ShellChannel(NodeLaunch launch, std::string host)
    : m_launch(std::move(launch)), m_host(std::move(host)), m_mark(randomDigits(32))
{
}

Result<ShellChannel> ShellChannel::open(ssh::Session& session, NodeLaunch::Rights rights)
{
    return NodeLaunch::begin(session, scriptProgram("exec sh"), rights, greetingPatience)
        .map([&](NodeLaunch launch) { return ShellChannel(std::move(launch), session.host()); });
}

Result<> ShellChannel::advanceLaunch(Milliseconds patience)
{
    return m_launch.advance(patience).map([this](bool launched) {
        m_launched = launched;
        // A write fails where the login has already exited; reading tells that better.
        if (launched)
            std::ignore = send(fmt::format("mark={}{}", m_mark, shellFunctions), 1, greetingPatience);
    });
}

Result<> ShellChannel::send(const std::string& script, std::size_t answers, Seconds patience)
{
    m_awaited = answers;
    m_patience = patience;
    m_answeredAt = steadyNow();
    return m_launch.channel().write(script, answerPatience);
}

Result<> ShellChannel::begin(const ShellJob& job)
{
    const auto function = names("run", "keep_running", "stop_running").at(static_cast<std::size_t>(job.kind));
    std::string script;
    for (const std::string& line : job.lines)
        script += fmt::format("{} {}\n", function, ssh::shellQuote(line));
    return send(script, job.lines.size(), answerPatience);
}

void ShellChannel::takeAnswers()
{
    const std::string marker = '\n' + m_mark + ' ';
    while (m_answers.size() < m_awaited) {
        const auto at = m_unread.find(marker);
        const auto end = at == std::string::npos ? at : m_unread.find('\n', at + 1);
        if (end == std::string::npos)
            return;
        const auto status = at + marker.size();
        m_answers.push_back({numberIn<int>(m_unread.substr(status, end - status)), m_unread.substr(0, at)});
        m_unread.erase(0, end + 1);
        m_answeredAt = steadyNow();
    }
}

Result<std::optional<ShellChannel::Answers>> ShellChannel::collect(Milliseconds patience,
                                                                   const ssh::Waker* waker)
{
    if (!m_launched)
        return advanceLaunch(patience).map([] { return std::optional<Answers>(); });
    if (idleFor() > feedingInterval && steadyNow() > m_fedAt + feedingInterval) {
        m_fedAt = steadyNow();
        std::ignore = m_launch.channel().write("feed\n", answerPatience);
    }
    const auto received = m_launch.channel().read(patience, waker);
    if (!received)
        return failure(received.error());
    if (received->kind == ssh::Received::Kind::end)
        return failure(exitProblem());
    m_unread += received->bytes;
    takeAnswers();
    if (m_unread.size() > longestAnswer)
        return failure(i18n("%1: a tool printed far more than expected.", m_host),
                       i18n("Check the login's start-up files, and the site's commands.json."));
    if (m_answers.size() < m_awaited && steadyNow() > m_answeredAt + m_patience)
        return failure(silenceProblem(m_host, m_patience));
    if (!busy() || m_answers.size() < m_awaited)
        return std::nullopt;

    m_awaited = 0;
    auto answers = std::exchange(m_answers, {});
    if (!std::exchange(m_greeted, true))
        return std::nullopt;
    return answers;
}

Problem ShellChannel::exitProblem()
{
    const auto status = m_launch.channel().wait(answerPatience);
    if (!status)
        return status.error();
    if (m_greeted)
        return {i18n("%1: the shell ended with status %2.", m_host, *status),
                i18n("If it keeps ending, check whether the node ends its users' processes.")};
    return noShellProblem(m_host, *status, m_launch.channel().errors());
}

void ShellChannel::finish()
{
    m_launch.channel().closeInput();
    // A shell that takes longer still exits, once its tool has.
    [[maybe_unused]] const auto status = m_launch.channel().wait(Seconds(2));
}

} // namespace lt
