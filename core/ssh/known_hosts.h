#pragma once

#include "base/result.h"

#include <filesystem>
#include <vector>

namespace lt::ssh {

struct PublicKey {
    std::string type; ///< "ssh-ed25519"
    std::string base64;

    std::string line() const { return type + " " + base64 + "\n"; }
    bool operator==(const PublicKey&) const = default;
};

struct KeyRecord {
    PublicKey key;
    std::filesystem::path file; ///< Empty for a KnownHostsCommand.
    int line = 0;

    std::string place() const;
};

/// Lines in the format of known_hosts.
struct KnownHosts {
    std::filesystem::path file;
    std::string text;
};

/// What known_hosts files say about one host.
struct HostRecords {
    std::vector<KeyRecord> keys;
    std::vector<KeyRecord> revoked; ///< For any host: a stolen key is stolen everywhere.
    std::vector<KeyRecord> authorities;
};

/// A missing file is empty. One that can't be read fails, since it may hold the record that matters.
Result<std::vector<KnownHosts>> readKnownHosts(const std::vector<std::filesystem::path>& files);

HostRecords recordsIn(const std::vector<KnownHosts>& lists, const std::string& name);

/// Only * and ? are special.
bool matchesPattern(std::string_view pattern, const std::string& name);

Result<> appendKnownHost(const std::filesystem::path& file, const std::string& name, const PublicKey& key,
                         bool hashed);

std::string toBase64(std::string_view bytes);

} // namespace lt::ssh
