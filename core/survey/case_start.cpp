#include "survey/case_start.h"

#include "base/host_name.h"
#include "base/i18n.h"
#include "survey/hosts.h"
#include "survey/wording.h"

#include <algorithm>
#include <cctype>

namespace lt::survey {
namespace {

/// A node's own word must not pick another user, pass for an option, or mean anything to a shell.
bool isPlainName(const std::string& name)
{
    return !name.empty() && !name.starts_with('-') && std::ranges::all_of(name, [](unsigned char c) {
        return (c < 0x80 && std::isalnum(c)) || c == '_' || c == '.' || c == '-';
    });
}

} // namespace

Result<CaseStart> caseStartOf(const Ranking& ranking, const RankedLink& link)
{
    const Node& node = ranking.nodes[link.a.place.node];
    if (node.isSwitch && link.b)
        return CaseStart{ranking.sweptFrom, node.guid, link.a.place.port};
    if (node.isSwitch)
        return failure(i18n("Nothing tells what %1 leads to.", linkText(ranking, link)),
                       i18n("Follow its cable, and open the case on the node there."));

    const std::string& device = isPlainName(node.device) ? node.device : node.guid;
    const std::string name = shortNameOf(node.name);
    const auto listed = std::ranges::find_if(
        ranking.hosts, [&](const std::string& host) { return shortNameOf(host) == name; });
    if (listed != ranking.hosts.end())
        return CaseStart{*listed, device, link.a.place.port};
    if (node.name == node.guid || !isPlainName(node.name))
        return failure(i18n("The adapter %1 doesn't name its host.", node.guid),
                       i18n("Find the node whose ibstat shows that GUID, and open the case on it."));
    return CaseStart{userPrefixOf(ranking.sweptFrom) + node.name, device, link.a.place.port};
}

} // namespace lt::survey
