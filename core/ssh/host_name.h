#pragma once

#include <string>

namespace lt::ssh {

/// "node02" from "root@node02". A user may be user@realm, so the last "@" counts.
inline std::string withoutUser(const std::string& host)
{
    return host.substr(host.rfind('@') + 1);
}

} // namespace lt::ssh
