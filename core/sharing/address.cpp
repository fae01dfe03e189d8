#include "sharing/address.h"

#include "base/host_name.h"
#include "base/i18n.h"
#include "base/text.h"
#include "ssh/settings.h"

#include <algorithm>

namespace lt::sharing {

std::string Address::text() const
{
    const std::string machine =
        host.find(':') == std::string::npos ? host : userPrefixOf(host) + "[" + withoutUser(host) + "]";
    return path.empty() ? machine : machine + ":" + path;
}

std::string Address::folder() const
{
    return path.empty() ? "/tmp" : path;
}

bool Address::namesCase() const
{
    return path.substr(path.rfind('/') + 1).starts_with(caseFolderPrefix);
}

Address Address::parent() const
{
    const std::string above = path.substr(0, path.rfind('/') + 1);
    return {host, above == "/tmp/" ? "" : above.empty() ? "." : above};
}

Result<Address> parseAddress(std::string_view text)
{
    text = trimmed(text);
    const auto bracket = text.substr(0, text.find('/')).find(']');
    const auto colon = text.find(':', bracket == std::string_view::npos ? 0 : bracket);
    Address address{std::string(text.substr(0, colon))};
    std::erase_if(address.host, [](char letter) { return letter == '[' || letter == ']'; });
    if (colon != std::string_view::npos)
        address.path = text.substr(colon + 1);
    if (address.path == "~" || address.path.starts_with("~/"))
        address.path[0] = '.';
    if (address.host.empty() || address.host.find('/') != std::string::npos ||
        address.path != printableLine(address.path))
        return badInput(i18n("\"%1\" names no folder on a host.", text),
                        i18n("Write it as HOST:PATH, such as login1:/tmp."));
    return ssh::checkHostName(address.host).map([&] { return address; });
}

std::string Audience::text() const
{
    return isGroup ? i18n("the group %1", name) : i18n("the user %1", name);
}

Result<Audience> parseAudience(std::string_view text)
{
    text = trimmed(text);
    const bool isGroup = text.starts_with(':');
    const std::string name(text.substr(isGroup ? 1 : 0));
    // A comma or a colon would add entries of its own to an access list.
    const bool fit = std::ranges::none_of(
        name, [](unsigned char letter) { return letter < ' ' || letter == ',' || letter == ':'; });
    if (name.empty() || name.starts_with('-') || !fit)
        return badInput(i18n("\"%1\" names no user or group.", text),
                        i18n("Name one account on the sharing host as USER, or one group as :GROUP."));
    return Audience{name, isGroup};
}

} // namespace lt::sharing
