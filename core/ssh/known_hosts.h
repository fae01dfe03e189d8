#pragma once

#include "base/result.h"

#include <filesystem>
#include <vector>

namespace lt::ssh {

struct PublicKey {
    std::string type; ///< "ssh-ed25519"
    std::string base64;

    bool operator==(const PublicKey&) const = default;
};

struct KeyRecord {
    PublicKey key;
    std::filesystem::path file;
    int line = 0;
};

/// What known_hosts files say about one host.
struct HostRecords {
    std::vector<KeyRecord> keys;
    std::vector<KeyRecord> revoked; ///< For any host: a stolen key is stolen everywhere.
    bool hasAuthority = false;      ///< A @cert-authority line covers the host.
};

/// A missing file is empty. One that can't be read fails, since it may hold the record that matters.
Result<HostRecords> readKnownHosts(const std::vector<std::filesystem::path>& files, const std::string& name);

Result<> appendKnownHost(const std::filesystem::path& file, const std::string& name, const PublicKey& key,
                         bool hashed);

std::string toBase64(std::string_view bytes);

} // namespace lt::ssh
