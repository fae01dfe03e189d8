#pragma once

#include <memory>
#include <string>

struct ssh_key_struct;

namespace lt::ssh {

struct FreeKey {
    void operator()(ssh_key_struct* key) const;
};

/// A libssh key or certificate.
using Key = std::unique_ptr<ssh_key_struct, FreeKey>;

/// The public half as known_hosts holds it; empty for no key.
std::string base64Of(const Key& key);

/// "SHA256:...", as `ssh-keygen -l` prints it.
std::string fingerprintOf(const Key& key);

} // namespace lt::ssh
