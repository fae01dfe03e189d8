#include "ssh/host_key.h"

#include "ssh/child.h"
#include "ssh/key.h"
#include "ssh/known_hosts.h"
#include "ssh/quote.h"

#include <fmt/format.h>
#include <libssh/libssh.h>

namespace lt::ssh {
namespace {

struct OfferedKey {
    PublicKey key;
    std::string description; ///< "ssh-ed25519 SHA256:..."
};

/// The configured algorithms with the recorded types first, less the certificates, which libssh can't check.
std::string algorithmsToAskFor(const Settings& settings, const HostRecords& records)
{
    auto algorithms = settings.hostKeyAlgorithms;
    std::erase_if(algorithms, [](const auto& name) { return name.find("-cert-") != std::string::npos; });
    std::stable_partition(algorithms.begin(), algorithms.end(), [&](const std::string& name) {
        const auto type = name.starts_with("rsa-sha2-") ? "ssh-rsa" : name;
        return std::ranges::any_of(records.keys, [&](const auto& record) { return record.key.type == type; });
    });
    return fmt::format("{}", fmt::join(algorithms, ","));
}

Result<OfferedKey> offeredKey(const Connection& connection)
{
    ssh_key raw = nullptr;
    ssh_get_server_publickey(connection.handle(), &raw);
    const Key key(raw);
    const char* type = ssh_key_type_to_char(ssh_key_type(raw));
    const auto base64 = base64Of(key);
    if (!type || base64.empty())
        return failure("its SSH server showed no usable host key.",
                       "Check the HostKey lines of its sshd_config.");
    return OfferedKey{{type, base64}, type + (" " + fingerprintOf(key))};
}

/// RevokedHostKeys names either a list of public keys or OpenSSH's binary revocation list.
Result<bool> listedAsRevoked(const PublicKey& key, const std::filesystem::path& file,
                             const Cancellation& cancellation)
{
    const auto list = readFile(file);
    if (!list)
        return failure(list.error());
    if (!list->starts_with("SSHKRL"))
        return list->find(key.base64) != std::string::npos;
    return runTool({"ssh-keygen", "-Q", "-f", file, "/dev/stdin"}, key.type + " " + key.base64 + "\n",
                   cancellation)
        .map([](const ToolOutput& query) { return query.status != 0; });
}

Result<> refuseRevoked(const OfferedKey& offered, const HostRecords& records, const Settings& settings,
                       const Cancellation& cancellation)
{
    const auto revokedIn = [&](const std::string& place) {
        return failure(fmt::format("its host key ({}) is revoked in {}.", offered.description, place),
                       "Don't log in; ask the cluster's administrator to give the node a new host key.");
    };
    for (const auto& record : records.revoked)
        if (record.key.base64 == offered.key.base64)
            return revokedIn(fmt::format("{} line {}", record.file.string(), record.line));
    if (settings.revokedHostKeys.empty())
        return {};
    const auto listed = listedAsRevoked(offered.key, settings.revokedHostKeys, cancellation);
    if (!listed)
        return failure(listed.error());
    if (*listed)
        return revokedIn(settings.revokedHostKeys);
    return {};
}

Problem changedKey(const OfferedKey& offered, const HostRecords& records, const Settings& settings)
{
    const auto sameType =
        std::ranges::find(records.keys, offered.key.type, [](const auto& r) { return r.key.type; });
    const auto& record = sameType == records.keys.end() ? records.keys.front() : *sameType;
    return {
        fmt::format("its host key has changed: it shows {}, which is not the key in {} line {}. The node was "
                    "reinstalled, or something is posing as it.",
                    offered.description, record.file.string(), record.line),
        fmt::format("If the cluster's administrator confirms the new key, remove the old one with: "
                    "ssh-keygen -f {} -R {}",
                    shellQuote(record.file.string()), shellQuote(settings.knownAs))};
}

Result<> admitUnknownKey(const OfferedKey& offered, const HostRecords& records, const Settings& settings,
                         const std::string& host, Prompter& prompter)
{
    const auto* const aboutAuthority =
        records.hasAuthority
            ? " A certificate authority is on record, but LinkTriage can't check host certificates."
            : "";
    const auto refusal = [&](const char* why) {
        return failure(
            fmt::format("its host key ({}) is not on record, and {}.{}", offered.description, why,
                        aboutAuthority),
            fmt::format(
                "Check the fingerprint with the cluster's administrator, then add the key for {} to {}.",
                settings.knownAs,
                settings.userKnownHosts.empty() ? "a known_hosts file"
                                                : settings.userKnownHosts.front().string()));
    };
    if (settings.unknownKeys == UnknownKeyPolicy::refuse)
        return refusal("StrictHostKeyChecking is on");
    if (settings.unknownKeys == UnknownKeyPolicy::ask) {
        if (settings.batchMode)
            return refusal("BatchMode forbids asking");
        const auto question = fmt::format("This computer has no host key on record for {}.{} It shows:\n{}\n"
                                          "Trust it only if that is the node's fingerprint. Trust it?",
                                          host, aboutAuthority, offered.description);
        if (prompter.ask({Prompt::Kind::trustHostKey, host, question}) != "yes")
            return refusal("it was not trusted");
    }
    if (settings.userKnownHosts.empty())
        return {};
    return appendKnownHost(settings.userKnownHosts.front(), settings.knownAs, offered.key,
                           settings.hashKnownHosts);
}

} // namespace

Result<VerifiedHost> VerifiedHost::verify(Connection& connection, const Settings& settings,
                                          Prompter& prompter)
{
    auto files = settings.userKnownHosts;
    files.insert(files.end(), settings.globalKnownHosts.begin(), settings.globalKnownHosts.end());
    const auto records = readKnownHosts(files, settings.knownAs);
    if (!records)
        return failure(records.error());

    const auto offered = connection.handshake(settings, algorithmsToAskFor(settings, *records)).and_then([&] {
        return offeredKey(connection);
    });
    if (!offered)
        return failure(offered.error());
    if (const auto unrevoked = refuseRevoked(*offered, *records, settings, connection.cancellation());
        !unrevoked)
        return failure(unrevoked.error());
    if (std::ranges::find(records->keys, offered->key, &KeyRecord::key) != records->keys.end())
        return VerifiedHost(connection);
    // A key of another type counts as changed too, or an impostor need only lack the recorded type.
    if (!records->keys.empty())
        return failure(changedKey(*offered, *records, settings));
    return admitUnknownKey(*offered, *records, settings, connection.host(), prompter).map([&] {
        return VerifiedHost(connection);
    });
}

} // namespace lt::ssh
