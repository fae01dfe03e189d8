#pragma once

#include <string>
#include <string_view>

namespace lt {

/// "root@" from "root@node02"; empty where no user is named. A user may be user@realm, so the last "@"
/// counts.
inline std::string userPrefixOf(std::string_view login)
{
    return std::string(login.substr(0, login.rfind('@') + 1));
}

/// "node02" from "root@node02".
inline std::string withoutUser(std::string_view login)
{
    return std::string(login.substr(userPrefixOf(login).size()));
}

} // namespace lt
