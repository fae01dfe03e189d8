#pragma once

#include "base/clock.h"
#include "base/result.h"
#include "ssh/interrupt.h"

#include <filesystem>
#include <map>
#include <vector>

namespace lt::ssh {

enum class UnknownKeyPolicy { refuse, ask, accept };

/// What %h and its like stand for.
using Tokens = std::map<char, std::string>;
std::string withTokens(std::string_view text, const Tokens& tokens);

/// What ssh_config says about one host, with paths and tokens expanded.
struct Settings {
    std::string hostName;
    int port = 22;
    std::string user;
    int addressFamily = 0;
    std::string proxyCommand;
    std::string proxyJump;
    Seconds connectTimeout{};
    Seconds aliveInterval{};
    int aliveCountMax = 0;
    Seconds longestUnused{}; ///< ControlPersist, where that is a time.

    // Algorithms, as comma-separated lists.
    std::string keyExchanges;
    std::string ciphers;
    std::string macs;
    std::string userKeyAlgorithms;
    std::vector<std::string> hostKeyAlgorithms;
    std::vector<std::string> authorityAlgorithms;
    int smallestRsaKey = 0;

    std::string knownAs;                        ///< The host's name in known_hosts.
    std::string principal;                      ///< And in a certificate: the same without the port.
    std::vector<std::string> knownHostsCommand; ///< Its words, with `tokens` and its own still to fill in.
    Tokens tokens;
    std::vector<std::filesystem::path> userKnownHosts;
    std::vector<std::filesystem::path> globalKnownHosts;
    std::filesystem::path revokedHostKeys;
    UnknownKeyPolicy unknownKeys = UnknownKeyPolicy::ask;
    bool hashKnownHosts = false;

    std::vector<std::string> loginMethods; ///< Those allowed, in the order to try them.
    std::vector<std::filesystem::path> identities;
    std::vector<std::filesystem::path> certificates;
    std::filesystem::path agent;
    bool identitiesOnly = false;
    bool batchMode = false;
    int passwordPrompts = 0;

    bool operator==(const Settings&) const = default;
};

/// A host as the user or a ProxyJump line names it.
struct Destination {
    std::string host;      ///< [user@]name
    std::string port;      ///< Empty leaves it to the configuration,
    std::string jumpHosts; ///< and so does this.
};

/// Refuses a name that could be taken for an option, or mean something to a ProxyCommand's shell.
Result<> checkHostName(const std::string& host);

/// Asks `ssh -G`, so that Include, Match and the rest mean what they mean to OpenSSH.
Result<Settings> resolveSettings(const Destination& destination, const std::filesystem::path& configFile,
                                 const Cancellation& cancellation);

/// The last hop of a ProxyJump list, to be reached through the hops before it.
Destination lastJumpHost(const std::string& proxyJump);

} // namespace lt::ssh
