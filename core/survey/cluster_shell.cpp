#include "survey/cluster_shell.h"

#include "base/i18n.h"
#include "protocol/lines.h"
#include "rack/launch.h"
#include "ssh/quote.h"
#include "survey/node_script.h"

#include <fmt/format.h>

#include <map>

namespace lt::survey {
namespace {

constexpr std::size_t longestNodeOutput = 4 << 20;

// The fan-out and the way of logging in are the site's, from clush.conf. clush ends with our input.
constexpr std::string_view clushScript = R"sh({{
command -v clush >/dev/null || exit 127
exec 3<&0
printf %s {script} | PYTHONUNBUFFERED=1 clush --color=never -t {seconds} -u {seconds} {hosts} sh 2>&1 3<&- &
clush=$!
(read -r _ <&3; kill $clush) >/dev/null 2>&1 &
watcher=$!
wait $clush
status=$?
kill $watcher
exit $status
}}
)sh";

std::string clushScriptFor(const std::vector<std::string>& hosts, const std::string& script, Seconds timeout)
{
    // One argument can't hold a large cluster.
    std::string lists;
    for (std::size_t index = 0; index < hosts.size(); ++index)
        lists += (index % 256 == 0 ? " -w " : ",") + ssh::shellQuote(hosts[index]);
    return fmt::format(clushScript, fmt::arg("script", ssh::shellQuote(script)),
                       fmt::arg("seconds", timeout.count()), fmt::arg("hosts", lists));
}

/// Sorts "node01: text" and "clush: node01: text" by their host.
class ClushOutput {
public:
    ClushOutput(const std::vector<std::string>& hosts, const NodeAnswered& answered) : m_answered(answered)
    {
        for (const std::string& host : hosts)
            m_awaited[host];
    }

    void take(std::string_view line)
    {
        constexpr std::string_view own = "clush: ";
        const bool clushSpeaks = line.starts_with(own);
        const auto rest = line.substr(clushSpeaks ? own.size() : 0);
        const auto colon = rest.find(": ");
        const auto host = m_awaited.find(rest.substr(0, colon));
        if (colon == std::string_view::npos || host == m_awaited.end()) {
            m_complaint = line;
            return;
        }
        m_heard = true;
        const auto text = rest.substr(colon + 2);
        std::string& output = host->second;
        if (clushSpeaks)
            m_answered(host->first, failure(silenceOf(text, output)));
        else if (text == nodeScriptEnd && output.size() >= longestNodeOutput)
            m_answered(host->first, failure(i18n("Its tools print far more than expected."), ""));
        else if (text == nodeScriptEnd)
            m_answered(host->first, output);
        else if (output.size() < longestNodeOutput)
            output.append("\n").append(text);
        if (clushSpeaks || text == nodeScriptEnd)
            m_awaited.erase(host);
    }

    Result<> finish(const std::string& head)
    {
        if (!m_heard)
            return failure(i18n("%1: clush fails: %2.", head, lastComplaint(m_complaint)),
                           i18n("Check that \"clush -w NODE true\" works there."));
        for (const auto& [host, output] : m_awaited)
            m_answered(host, failure(silenceOf(i18n("no answer"), output)));
        return {};
    }

private:
    static Problem silenceOf(std::string_view verdict, std::string_view output)
    {
        const auto said = verdict.starts_with("exited") ? lastComplaint(output) : "";
        return {fmt::format("Through ClusterShell: {}.", said.empty() ? lastComplaint(verdict) : said)};
    }

    const NodeAnswered& m_answered;
    std::map<std::string, std::string, std::less<>> m_awaited;
    std::string m_complaint;
    bool m_heard = false;
};

} // namespace

Result<> runThroughClusterShell(ssh::Session& head, const std::vector<std::string>& hosts,
                                const std::string& script, Seconds timeout, const NodeAnswered& answered)
{
    auto channel = head.start("exec sh");
    if (!channel)
        return failure(channel.error());
    // A write fails where the login has already exited; reading tells that better.
    [[maybe_unused]] const auto sent = channel->write(clushScriptFor(hosts, script, timeout));
    ClushOutput output(hosts, answered);
    protocol::LineSplitter splitter;
    for (;;) {
        // clush tells of the nodes that timed out only at its end, and as few as 16 may be tried at a time.
        const auto received = channel->read(Seconds(60) + timeout * (1 + hosts.size() / 16));
        if (!received)
            return failure(received.error());
        if (received->kind == ssh::Received::Kind::end)
            break;
        const auto lines = splitter.feed(received->bytes);
        if (!lines || received->kind == ssh::Received::Kind::silence)
            return failure(i18n("%1: clush hangs, or prints lines without end.", head.host()),
                           i18n("Check that \"clush -w NODE true\" works there."));
        for (const std::string& line : *lines)
            output.take(line);
    }
    if (const auto status = channel->wait(timeout); status && *status == 127)
        return failure(i18n("%1 has no ClusterShell, which reading this many nodes takes.", head.host()),
                       i18n("Install clustershell there, or name a head node that has it (--via)."));
    return output.finish(head.host());
}

} // namespace lt::survey
