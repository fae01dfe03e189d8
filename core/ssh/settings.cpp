#include "ssh/settings.h"

#include "base/files.h"
#include "base/host_name.h"
#include "base/i18n.h"
#include "base/numbers.h"
#include "base/sockets.h"
#include "base/text.h"
#include "ssh/account.h"
#include "ssh/child.h"

#include <algorithm>
#include <limits>
#include <map>

namespace lt::ssh {
namespace {

/// The "keyword value" lines that `ssh -G` prints.
class Keywords {
public:
    explicit Keywords(std::string_view dump)
    {
        for (const auto line : piecesOf(dump, "\n"))
            if (const auto [keyword, value] = splitAt(line, ' '); !value.empty())
                m_values[std::string(keyword)].emplace_back(value);
    }

    std::vector<std::string> all(const std::string& keyword) const
    {
        const auto found = m_values.find(keyword);
        return found == m_values.end() ? std::vector<std::string>() : found->second;
    }

    std::string text(const std::string& keyword, const std::string& unset = {}) const
    {
        const auto values = all(keyword);
        return values.empty() ? unset : values.front();
    }

    std::vector<std::string> list(const std::string& keyword, const std::string& unset = {}) const
    {
        const auto joined = text(keyword, unset);
        const auto pieces = piecesOf(joined, ",");
        return {pieces.begin(), pieces.end()};
    }

    /// Empty where the keyword is unset or "none".
    std::string unlessNone(const std::string& keyword) const
    {
        return text(keyword) == "none" ? "" : text(keyword);
    }

    bool on(const std::string& keyword) const { return text(keyword) == "yes" || text(keyword) == "true"; }
    bool off(const std::string& keyword) const { return text(keyword) == "no" || text(keyword) == "false"; }

    int positive(const std::string& keyword, int otherwise) const
    {
        const int number = numberIn<int>(text(keyword)).value_or(0);
        return number > 0 ? number : otherwise;
    }

private:
    std::map<std::string, std::vector<std::string>> m_values;
};

std::string variable(const std::string& name)
{
    const char* value = std::getenv(name.c_str());
    return value ? value : "";
}

/// Fills in the %h, ~ and ${NAME} that `ssh -G` leaves as they are.
class Expander {
public:
    /// Older OpenSSH, as on RHEL and Windows 10, doesn't print the name that was typed.
    Expander(const Keywords& keywords, const std::string& typedName)
    {
        const std::string local = m_tokens['l'];
        m_tokens.insert({{'%', "%"},
                         {'h', keywords.text("hostname")},
                         {'n', typedName},
                         {'k', keywords.text("hostkeyalias", typedName)},
                         {'p', keywords.text("port")},
                         {'r', keywords.text("user")},
                         {'L', local.substr(0, local.find('.'))}});
    }

    const Tokens& tokens() const { return m_tokens; }
    std::string tokens(std::string_view text) const { return withTokens(text, m_tokens); }

    std::filesystem::path home(const std::string& text) const
    {
        // OpenSSH for Windows leaves this in its own paths.
        if (constexpr std::string_view common = "__PROGRAMDATA__"; text.starts_with(common))
            return variable("ProgramData") + text.substr(common.size());
        return text.starts_with("~/") ? m_tokens.at('d') + text.substr(1) : text;
    }

    std::filesystem::path path(std::string_view text) const
    {
        auto expanded = tokens(text);
        for (auto from = expanded.find("${"); from != std::string::npos; from = expanded.find("${", from)) {
            const auto to = expanded.find('}', from);
            if (to == std::string::npos)
                break;
            const auto value = variable(expanded.substr(from + 2, to - from - 2));
            expanded.replace(from, to + 1 - from, value);
            from += value.size();
        }
        return home(expanded);
    }

private:
    Tokens m_tokens = localTokens();
};

/// `ssh -G` joins these paths with blanks and no quotes, so a word that can't begin an absolute path
/// is taken as the rest of the one before it.
std::vector<std::filesystem::path> knownHostsFiles(const std::string& list, const Expander& expand)
{
    std::vector<std::filesystem::path> files;
    for (const auto piece : piecesOf(list, " ")) {
        const std::string word(piece);
        // Both mean no file to OpenSSH for Windows.
        if (word == "/dev/null" || word == "NUL")
            continue;
        const auto file = expand.home(word);
        if (!files.empty() && files.back().is_absolute() && !file.is_absolute())
            files.back() += " " + word;
        else
            files.push_back(file);
    }
    return files;
}

/// A command's words as OpenSSH splits them: at blanks, with quotes and backslashes, and no shell.
std::vector<std::string> commandWords(std::string_view command)
{
    std::vector<std::string> words;
    char quote = 0;
    bool inWord = false;
    for (std::size_t i = 0; i < command.size(); ++i) {
        const char c = command[i];
        const bool blank = !quote && (c == ' ' || c == '\t');
        if (!std::exchange(inWord, !blank) && !blank)
            words.emplace_back();
        if (c == '\\' && i + 1 < command.size() &&
            std::string_view(quote ? "'\"\\" : "'\"\\ ").find(command[i + 1]) != std::string_view::npos)
            words.back() += command[++i];
        else if (quote ? c == quote : c == '"' || c == '\'')
            quote = quote ? '\0' : c;
        else if (!blank)
            words.back() += c;
    }
    return words;
}

void readHostKeySettings(const Keywords& keywords, const Expander& expand, Settings& settings)
{
    const auto address = settings.port == 22 ? settings.hostName
                                             : "[" + settings.hostName + "]:" + std::to_string(settings.port);
    settings.knownAs = keywords.text("hostkeyalias", address);
    settings.principal = keywords.text("hostkeyalias", settings.hostName);
    settings.knownHostsCommand = commandWords(keywords.unlessNone("knownhostscommand"));
    settings.tokens = expand.tokens();
    settings.authorityAlgorithms = keywords.list("casignaturealgorithms");
    settings.hostKeyAlgorithms = keywords.list("hostkeyalgorithms");
    settings.userKnownHosts = knownHostsFiles(keywords.unlessNone("userknownhostsfile"), expand);
    settings.globalKnownHosts = knownHostsFiles(keywords.unlessNone("globalknownhostsfile"), expand);
    settings.revokedHostKeys = expand.path(keywords.unlessNone("revokedhostkeys"));
    settings.hashKnownHosts = keywords.on("hashknownhosts");

    const bool lenient =
        keywords.off("stricthostkeychecking") || keywords.text("stricthostkeychecking") == "accept-new";
    if (keywords.on("stricthostkeychecking"))
        settings.unknownKeys = UnknownKeyPolicy::refuse;
    else if (lenient)
        settings.unknownKeys = UnknownKeyPolicy::accept;
}

void readLoginSettings(const Keywords& keywords, const Expander& expand, Settings& settings)
{
    const std::map<std::string, std::string> switches{
        {"publickey", "pubkeyauthentication"},
        {"keyboard-interactive", "kbdinteractiveauthentication"},
        {"password", "passwordauthentication"}};
    for (const auto& method :
         keywords.list("preferredauthentications", "publickey,keyboard-interactive,password"))
        if (switches.contains(method) && !keywords.off(switches.at(method)))
            settings.loginMethods.push_back(method);

    for (const auto& file : keywords.all("identityfile"))
        if (file != "none")
            settings.identities.push_back(expand.path(file));
    for (const auto& file : keywords.all("certificatefile"))
        settings.certificates.push_back(expand.path(file));

    const auto agent = keywords.text("identityagent", "SSH_AUTH_SOCK");
    if (agent == "SSH_AUTH_SOCK")
        settings.agent = variable(agent);
    else if (agent.starts_with('$'))
        settings.agent = variable(agent.substr(1));
    else if (agent != "none")
        settings.agent = expand.home(agent);

    settings.identitiesOnly = keywords.on("identitiesonly");
    settings.batchMode = keywords.on("batchmode");
    settings.passwordPrompts = keywords.positive("numberofpasswordprompts", 0);
}

Settings settingsFrom(const Keywords& keywords, const Expander& expand)
{
    const auto family = keywords.text("addressfamily");
    Settings settings{
        .hostName = keywords.text("hostname"),
        .port = keywords.positive("port", 22),
        .user = keywords.text("user"),
        .addressFamily = family == "inet" ? AF_INET : (family == "inet6" ? AF_INET6 : AF_UNSPEC),
        .proxyCommand = expand.tokens(keywords.unlessNone("proxycommand")),
        .proxyJump = expand.tokens(keywords.unlessNone("proxyjump")),
        // OpenSSH waits for ever by default; someone standing at a rack can't.
        .connectTimeout = Seconds(keywords.positive("connecttimeout", 30)),
        .aliveInterval = Seconds(keywords.positive("serveraliveinterval", 10)),
        .aliveCountMax = keywords.positive("serveralivecountmax", 3),
        .longestUnused = Seconds(keywords.positive("controlpersist", std::numeric_limits<int>::max())),
        .keyExchanges = keywords.text("kexalgorithms"),
        .ciphers = keywords.text("ciphers"),
        .macs = keywords.text("macs"),
        .userKeyAlgorithms =
            keywords.text("pubkeyacceptedalgorithms", keywords.text("pubkeyacceptedkeytypes")),
        .smallestRsaKey = keywords.positive("requiredrsasize", 1024),
    };
    readHostKeySettings(keywords, expand, settings);
    readLoginSettings(keywords, expand, settings);
    return settings;
}

} // namespace

std::string withTokens(std::string_view text, const Tokens& tokens)
{
    std::string expanded;
    for (std::size_t i = 0; i < text.size(); ++i) {
        if (text[i] == '%' && i + 1 < text.size() && tokens.contains(text[i + 1]))
            expanded += tokens.at(text[++i]);
        else
            expanded += text[i];
    }
    return expanded;
}

Result<> checkHostName(const std::string& host)
{
    const auto name = withoutUser(host); // a user may be DOMAIN\user
    const auto blankOrControl = [](unsigned char c) { return c <= ' ' || c == 0x7f; };
    if (name.empty() || name.starts_with('-') || host.starts_with('-') || host.starts_with('@') ||
        std::ranges::any_of(host, blankOrControl) || name.find('\\') != std::string::npos ||
        host.find_first_of("'\"`$;&|<>(){}[]*?,") != std::string::npos)
        return badInput(i18n("\"%1\" is not a host name.", printableLine(host)),
                        i18n("Give one name, user@name or ssh_config alias, such as root@node02."));
    return {};
}

Result<Settings> resolveSettings(const Destination& destination, const std::filesystem::path& configFile,
                                 const Cancellation& cancellation)
{
    std::vector<std::string> argv{"ssh", "-G", "-T"};
    if (!configFile.empty()) {
        if (const auto readable = readFile(configFile); !readable)
            return failure(readable.error());
        argv.insert(argv.end(), {"-F", configFile.string()});
    }
    if (!destination.port.empty())
        argv.insert(argv.end(), {"-p", destination.port});
    if (!destination.jumpHosts.empty())
        argv.insert(argv.end(), {"-J", destination.jumpHosts});
    argv.insert(argv.end(), {"--", destination.host});

    const auto dump = runTool(argv, {}, cancellation);
    if (!dump)
        return failure(dump.error());
    if (dump->status != 0)
        return badInput(i18n("OpenSSH rejects the configuration (%1).", dump->complaint),
                        i18n("Correct it, then try again."));
    const Keywords keywords(dump->out);
    auto settings = settingsFrom(keywords, Expander(keywords, withoutUser(destination.host)));
    if (!settings.proxyCommand.empty() && keywords.on("proxyusefdpass"))
        return badInput(i18n("the SSH configuration sets ProxyUseFdpass, which LinkTriage doesn't support."),
                        i18n("Use ProxyJump, or a ProxyCommand that relays its standard input and output."));
    return settings;
}

Destination lastJumpHost(const std::string& proxyJump)
{
    Destination hop;
    const auto comma = proxyJump.rfind(',');
    if (comma != std::string::npos)
        hop.jumpHosts = proxyJump.substr(0, comma);
    hop.host = proxyJump.substr(comma + 1);
    const auto afterAddress = hop.host.find_last_of(":]");
    if (afterAddress != std::string::npos && hop.host[afterAddress] == ':') {
        hop.port = hop.host.substr(afterAddress + 1);
        hop.host.erase(afterAddress);
    }
    std::erase_if(hop.host, [](char c) { return c == '[' || c == ']'; });
    return hop;
}

} // namespace lt::ssh
