#include "rack/tool_runner.h"

#include "base/i18n.h"
#include "ssh/quote.h"

#include <fmt/format.h>

#include <tuple>

namespace lt {
namespace {

/// Well below sshd's usual MaxSessions of 10, beyond which it takes a further login.
constexpr std::size_t mostToolsAtOnce = 4;
/// Linux takes 128 KiB in one argument.
constexpr std::size_t longestScript = 120 << 10;
constexpr Seconds toolLaunchPatience(60);
constexpr Seconds toolWritePatience(4);
constexpr Seconds toolHeartbeatInterval(2);
constexpr Seconds toolEndPatience(5);

// A command outlives its connection, so the node ends the tool itself: when the input closes or
// brings no heartbeat for 10 s, and at the limit. The tool gets a session of its own, since launchers put
// their children in new groups.
constexpr std::string_view supervisorScript = R"sh(
members() { pgrep -s "$tool" || { kill -s 0 -- "-$tool" && echo "-$tool"; }; }
finish() {
    trap '' USR1
    left=$(members) || exit "$1"
    kill -s TERM -- $left
    for _ in 1 2 3 4 5 6 7 8 9 10; do
        sleep 0.2
        left=$(members) || exit "$1"
    done
    kill -s KILL -- $left
    exit "$1"
}
setsid sh -c "$script" </dev/null &
tool=$!
exec 3<&0 >/dev/null 2>&1
trap 'finish 124' USR1 HUP TERM
{
    timeout "$limit" sh -c 'while [ -n "$(timeout 10 head -c 1)" ]; do :; done' <&3
    kill -s USR1 $$
} &
wait "$tool"
finish $?
)sh";

} // namespace

Result<ToolRunner::Running> ToolRunner::start(const ToolRequest& request)
{
    if (request.script.size() > longestScript)
        return failure(i18n("The script is too long."), "");
    // The text travels as input, so that it needn't get through the login shell, which may be a csh.
    auto text = fmt::format("script={} limit={}{}", ssh::shellQuote(request.script),
                            request.limit.count() + 1, supervisorScript);
    return NodeLaunch::begin(m_session,
                             scriptProgram(fmt::format(R"sh(eval "$(head -c {})")sh", text.size())),
                             request.wantsRoot ? m_root : NodeLaunch::Rights(), toolLaunchPatience)
        .map([&](NodeLaunch launch) {
            return Running{std::move(launch), std::move(text), request.limit, {.id = request.id}};
        });
}

Result<> ToolRunner::Running::advanceLaunch()
{
    return launch.advance(Milliseconds(0)).and_then([this](bool launched) {
        deadline = steadyNow() + limit;
        heartbeatAt = steadyNow() + toolHeartbeatInterval;
        return launched ? launch.channel().write(std::exchange(unsent, {}), toolWritePatience) : Result<>();
    });
}

void ToolRunner::Running::cutShort(std::string why)
{
    if (!ran.failure.empty())
        return;
    ran.failure = std::move(why);
    deadline = steadyNow();
    launch.channel().closeInput();
}

/// Takes in what has arrived. True once `ran` is complete.
bool ToolRunner::Running::collect()
{
    if (!unsent.empty()) {
        const auto launching = advanceLaunch();
        if (!launching)
            cutShort(launching.error().cause);
        return !launching;
    }
    ssh::Channel& channel = launch.channel();
    if (steadyNow() > heartbeatAt) {
        heartbeatAt = steadyNow() + toolHeartbeatInterval;
        std::ignore = channel.write(".", toolWritePatience); // fails once the tool has ended
    }
    if (steadyNow() > deadline)
        cutShort(i18n("It did not finish within %1.", durationText(limit)));
    const auto received = channel.read(Milliseconds(0));
    if (!received) {
        cutShort(received.error().cause);
        return true;
    }
    const auto room = mostToolOutput - ran.out.size();
    ran.out.append(received->bytes, 0, room);
    if (received->bytes.size() > room)
        cutShort(i18n("It printed far more than expected."));
    ran.err = channel.errors();
    // What comes before the greeting is the login's, or sudo's.
    if (const auto at = ran.err.find(scriptGreeting); at != std::string::npos)
        ran.err.erase(0, at + scriptGreeting.size());

    if (received->kind == ssh::Received::Kind::end)
        if (const auto status = channel.wait(Milliseconds(0))) {
            if (ran.failure.empty())
                ran.status = *status;
            return true;
        }
    return steadyNow() > deadline + toolEndPatience;
}

std::vector<news::ToolRan> ToolRunner::advance(std::vector<ToolRequest> requests)
{
    std::vector<news::ToolRan> ended;
    for (auto each = m_running.begin(); each != m_running.end();) {
        if (each->collect()) {
            ended.push_back(std::move(each->ran));
            each = m_running.erase(each);
        } else {
            ++each;
        }
    }

    std::move(requests.begin(), requests.end(), std::back_inserter(m_waiting));
    // Starting takes two round trips, so one at a time keeps the probe's samples flowing.
    if (!m_waiting.empty() && m_running.size() < mostToolsAtOnce) {
        if (auto running = start(m_waiting.front()))
            m_running.push_back(std::move(*running));
        else
            ended.push_back({.id = m_waiting.front().id, .failure = running.error().cause});
        m_waiting.pop_front();
    }
    return ended;
}

std::vector<news::ToolRan> ToolRunner::abandon(const std::string& why)
{
    std::vector<news::ToolRan> ended;
    for (Running& running : std::exchange(m_running, {})) {
        running.cutShort(why);
        ended.push_back(std::move(running.ran));
    }
    for (const ToolRequest& request : std::exchange(m_waiting, {}))
        ended.push_back({.id = request.id, .failure = why});
    return ended;
}

} // namespace lt
