#include "rack/probe_install.h"

#include "base/i18n.h"
#include "base/text.h"
#include "rack/probe_files.h"
#include "rack/probe_policy.h"
#include "ssh/quote.h"

#include <fmt/format.h>

#include <tuple>

namespace lt {
namespace {

constexpr Seconds installPatience(180);
constexpr std::string_view probeGreeting = R"({"is":"linktriage_probe")";

// Takes the site's probe, by name or path.
constexpr std::string_view factsScript =
    R"sh(echo "machine=$(uname -m)"; echo "uid=$(id -u)"; )sh"
    R"sh(site=$(command -v "$1") && [ -f "$site" ] && [ -x "$site" ] || exit 0; echo "site=$site"; )sh"
    R"sh(echo "release=$("$site" --version </dev/null)"; real=$(readlink -f "$site"); )sh"
    R"sh(for each in "$real" "${real%/*}/" "${site%/*}/"; do )sh"
    R"sh([ -w "$each" ] || [ -O "$each" ] && echo changeable=yes; done; )sh"
    // Whoever can rename a folder further up can put another in its place.
    R"sh(for each in "$real" "$site"; do while [ "$each" != "${each%/*}" ]; do each=${each%/*}; )sh"
    R"sh({ [ -w "$each/" ] && [ ! -k "$each/" ]; } || [ -O "$each/" ] && echo changeable=yes; done; done; exit 0)sh";

// These take the hash as $1.
constexpr std::string_view soundScript =
    R"sh(command -v sha256sum >/dev/null || exit 85; )sh"
    R"sh(sound() { [ -f "$2" ] && [ "$(sha256sum <"$2")" = "$1  -" ]; }; )sh";

constexpr std::string_view cacheScript =
    R"(top="${XDG_CACHE_HOME:-$HOME/.cache}/linktriage"; dir="$top/$1"; probe="$dir/linktriage-probe"; )"
    R"(private() { [ -O "$top" ] && [ -O "$dir" ] && chmod 700 "$top" "$dir"; }; )";

enum InstallStatus { Ready = 0, Absent = 80, NotExecutable = 82, Unwritable, Damaged, NoChecksum };

constexpr std::string_view inspectScript =
    R"sh(private && sound "$1" "$probe" && [ -x "$probe" ] || exit 80)sh";

// Nodes that share a home may do this at once, so each writes a file of its own and renames it.
constexpr std::string_view uploadScript =
    R"sh(umask 077; mkdir -p "$dir" || exit 83; private || { echo "$top belongs to another user" >&2; exit 83; }; )sh"
    R"sh(draft=$(mktemp "$dir/draft.XXXXXX") || exit 83; trap "rm -f \"\$draft\"" EXIT; )sh"
    R"sh(cat >"$draft" || exit 83; sound "$1" "$draft" || exit 84; )sh"
    R"sh(chmod 700 "$draft" && mv -f "$draft" "$probe" || exit 83; )sh"
    R"sh([ -x "$probe" ] || { echo "$top" >&2; exit 82; })sh";

// Root must not run a file that the user could change, and often can't read a home on NFS. So it takes
// $2 bytes of input into a folder of its own, which lasts as long as the probe.
constexpr std::string_view rootCopyScript =
    R"sh(umask 077; trap "rm -rf \"\$dir\"" EXIT; trap exit HUP PIPE TERM; dir=; )sh"
    R"sh(for top in /run /var/tmp /tmp; do dir=$(mktemp -d "$top/linktriage.XXXXXX") || continue; )sh"
    R"sh(probe="$dir/linktriage-probe"; touch "$probe"; chmod 700 "$probe"; [ -x "$probe" ] && break; )sh"
    R"sh(rm -rf "$dir"; dir=; done; [ -n "$dir" ] || { echo "/run, /var/tmp and /tmp are noexec" >&2; exit 82; }; )sh"
    R"sh(head -c "$2" >"$probe"; sound "$1" "$probe" || { echo "it arrived damaged" >&2; exit 84; }; )sh"
    R"sh("$probe")sh";

struct NodeFacts {
    std::string machine;
    bool root = false;
    std::string siteProbe;
    bool sameRelease = false;
    bool changeable = false; ///< The user could replace the site's probe.
};

class ProbeLauncher {
public:
    ProbeLauncher(ssh::Session& session, ProbeOrder order)
        : m_session(session), m_host(session.host()), m_order(std::move(order))
    {
    }

    Result<ssh::Channel> run(const ProbePolicy& policy)
    {
        const auto facts = askNode(policy);
        if (!facts)
            return failure(facts.error());
        if (facts->root)
            m_order.rights.sudo = nullptr;
        const bool unsafe = m_order.rights.sudo && facts->changeable;
        const bool hasOwn = facts->siteProbe.starts_with('/') && !unsafe;
        const auto startOwn = [&] { return start({.words = {facts->siteProbe}}); };
        if (hasOwn && (facts->sameRelease || !policy.sitePath.empty() || !policy.upload))
            return startOwn();
        if (!policy.upload)
            return failure(forbiddenUpload(policy, unsafe ? facts->siteProbe : ""));

        const auto image = imageFor(facts->machine);
        if (image && m_order.rights.sudo)
            return startRootCopy(*image);
        const auto cached = image.and_then([this](const ProbeImage& found) { return cache(found); });
        if (cached)
            return start(scriptProgram(fmt::format(R"({}exec "$probe")", cacheScript), {image->sha256}));
        // One of another release may still speak the protocol.
        return hasOwn ? startOwn() : failure(cached.error());
    }

private:
    Result<ssh::CommandResult> runScript(std::string_view script, const std::string& argument,
                                         std::string_view input = {})
    {
        return m_session.run("exec " + ssh::shellCommand(scriptProgram(script, {argument}).words), input,
                             installPatience);
    }

    Result<NodeFacts> askNode(const ProbePolicy& policy)
    {
        const auto said =
            runScript(factsScript, policy.sitePath.empty() ? "linktriage-probe" : policy.sitePath);
        if (!said)
            return failure(said.error());
        const auto begin = said->out.rfind(scriptGreeting);
        if (said->status != 0 || begin == std::string::npos)
            return failure(noShellProblem(m_host, said->status, said->err));
        const auto fact = [&](const std::string& name) {
            const auto at = said->out.find('\n' + name + '=', begin);
            const auto rest = at == std::string::npos ? "" : said->out.substr(at + name.size() + 2, 1000);
            return printable(rest.substr(0, rest.find('\n')));
        };
        return NodeFacts{fact("machine"), fact("uid") == "0", fact("site"),
                         fact("release") == "linktriage-probe " LINKTRIAGE_VERSION,
                         fact("changeable") == "yes"};
    }

    Problem forbiddenUpload(const ProbePolicy& policy, const std::string& unsafeProbe) const
    {
        const auto remedy = i18n("Ask the cluster's administrator to install the probe there.");
        if (!unsafeProbe.empty())
            return {i18n("%1: %2 isn't run as root, since this user could change it, and probe.json forbids "
                         "uploads.",
                         m_host, unsafeProbe),
                    remedy};
        if (policy.sitePath.empty())
            return {
                i18n("%1: there is no linktriage-probe on the PATH, and probe.json forbids uploads.", m_host),
                remedy};
        return {i18n("%1: there is no probe at %2, and probe.json forbids uploads.", m_host, policy.sitePath),
                remedy};
    }

    Result<ProbeImage> imageFor(const std::string& machine) const
    {
        std::vector<ProbeImage> images;
        if (m_order.file.empty())
            images = findProbes();
        else if (auto named = loadProbe(m_order.file))
            images.push_back(std::move(*named));
        else
            return named;
        std::vector<std::string> others;
        for (ProbeImage& image : images) {
            if (image.machine == machine)
                return std::move(image);
            others.push_back(image.machine);
        }
        if (others.empty())
            return failure(
                i18n("linktriage-probe is neither beside this program nor in ../libexec/linktriage."),
                i18n("Build or install LinkTriage again."));
        return failure(
            i18n("%1: the node is %2, but the probe is built for %3.", m_host, machine, listText(others)),
            i18n("Build linktriage-probe on the node, and put it on the PATH there."));
    }

    /// Puts the probe in the user's cache, unless it is there.
    Result<> cache(const ProbeImage& image)
    {
        const auto prelude = fmt::format("{}{}", soundScript, cacheScript);
        auto result = runScript(prelude + std::string(inspectScript), image.sha256);
        if (result && result->status == Absent) {
            m_order.onUpload();
            result = runScript(prelude + std::string(uploadScript), image.sha256, image.bytes);
        }
        if (!result)
            return failure(result.error());
        return result->status == Ready ? Result<>() : failure(cacheProblem(*result));
    }

    Problem cacheProblem(const ssh::CommandResult& result) const
    {
        const auto said = lastComplaint(result.err);
        const std::string elsewhere =
            i18n("Set XDG_CACHE_HOME, for SSH logins there, to a folder where this user can "
                 "keep and run a program.");
        switch (result.status) {
        case NotExecutable:
            return {i18n("%1: programs can't run from %2, which seems to be mounted noexec.", m_host, said),
                    elsewhere};
        case Unwritable:
            return {i18n("%1: can't store the probe: %2.", m_host, said), elsewhere};
        case Damaged:
            return {i18n("%1: the probe arrived damaged.", m_host),
                    i18n("Check that the login's start-up files don't read standard input, and try again.")};
        case NoChecksum:
            return {i18n("%1: the probe can't be checked, since the node has no sha256sum.", m_host),
                    i18n("Install coreutils there.")};
        default:
            return noShellProblem(m_host, result.status, result.err);
        }
    }

    Result<ssh::Channel> start(NodeProgram program)
    {
        program.greeting = probeGreeting;
        return NodeLaunch::begin(m_session, std::move(program), m_order.rights, installPatience)
            .and_then(greeted);
    }

    Result<ssh::Channel> startRootCopy(const ProbeImage& image)
    {
        auto launch = NodeLaunch::begin(m_session,
                                        scriptProgram(fmt::format("{}{}", soundScript, rootCopyScript),
                                                      {image.sha256, std::to_string(image.bytes.size())}),
                                        m_order.rights, installPatience);
        if (!launch)
            return failure(launch.error());
        if (const auto asRoot = launch->awaitGreeting(); !asRoot)
            return failure(asRoot.error());
        m_order.onUpload();
        // A write fails where the script has given up; reading tells that better.
        std::ignore = launch->channel().write(image.bytes, installPatience);
        launch->expect(std::string(probeGreeting));
        return greeted(std::move(*launch));
    }

    static Result<ssh::Channel> greeted(NodeLaunch launch)
    {
        return launch.awaitGreeting().map([&] {
            launch.channel().putBack(probeGreeting);
            return std::move(launch.channel());
        });
    }

    ssh::Session& m_session;
    const std::string& m_host;
    ProbeOrder m_order;
};

} // namespace

Result<ssh::Channel> launchProbe(ssh::Session& session, const ProbeOrder& order)
{
    return loadProbePolicy().and_then(
        [&](const ProbePolicy& policy) { return ProbeLauncher(session, order).run(policy); });
}

} // namespace lt
