#pragma once

#include "base/text.h"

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

/// As an adapter or LLDP would name the host: in lower case, without its user and its domain.
inline std::string shortNameOf(std::string_view login)
{
    const std::string name = lowerCase(withoutUser(login));
    const bool isAddress = name.find_first_not_of("0123456789.") == std::string::npos;
    return name.substr(0, isAddress ? std::string::npos : name.find('.'));
}

inline bool sameHost(std::string_view a, std::string_view b)
{
    return !a.empty() && shortNameOf(a) == shortNameOf(b);
}

} // namespace lt
