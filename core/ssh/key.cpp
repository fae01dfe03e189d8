#include "ssh/key.h"

#include <libssh/libssh.h>

namespace lt::ssh {
namespace {

std::string adopt(char* text)
{
    std::string copy = text ? text : "";
    ssh_string_free_char(text);
    return copy;
}

} // namespace

void FreeKey::operator()(ssh_key key) const
{
    ssh_key_free(key);
}

std::string base64Of(const Key& key)
{
    char* text = nullptr;
    ssh_pki_export_pubkey_base64(key.get(), &text);
    return adopt(text);
}

std::string fingerprintOf(const Key& key)
{
    unsigned char* hash = nullptr;
    std::size_t size = 0;
    if (ssh_get_publickey_hash(key.get(), SSH_PUBLICKEY_HASH_SHA256, &hash, &size) != SSH_OK)
        return {};
    auto fingerprint = adopt(ssh_get_fingerprint_hash(SSH_PUBLICKEY_HASH_SHA256, hash, size));
    ssh_clean_pubkey_hash(&hash);
    return fingerprint;
}

} // namespace lt::ssh
