#pragma once

#include "base/result.h"

#include <string_view>

namespace lt::sharing {

/// How the name of a case's folder starts.
inline constexpr std::string_view caseFolderPrefix = "linktriage-";

/// A folder on a host that the technician and the helpdesk can both reach.
struct Address {
    std::string host; ///< A name, user@name or an ssh_config alias.
    std::string path; ///< Empty where none was named. A relative one starts at the login's home.

    std::string text() const;
    /// The path, or /tmp.
    std::string folder() const;
    /// Whether the path ends in a name that a case's folder is given. Any other may hold cases.
    bool namesCase() const;
    /// Where to look for more cases like this one.
    Address parent() const;
};

/// HOST or HOST:PATH, as for scp; an IPv6 address goes in brackets.
Result<Address> parseAddress(std::string_view text);

/// Who may follow a case.
struct Audience {
    std::string name;
    bool isGroup = false;

    /// "the user noc", "the group helpdesk".
    std::string text() const;
};

/// USER or :GROUP, as for chown.
Result<Audience> parseAudience(std::string_view text);

} // namespace lt::sharing
