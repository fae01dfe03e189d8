#include "survey/link_downs.h"

#include <algorithm>
#include <limits>
#include <tuple>

namespace lt::survey {
namespace {

constexpr std::size_t wholeFabric = std::numeric_limits<std::size_t>::max();
/// Fewer links of one switch could all be bad.
constexpr std::size_t leastPeersAtASwitch = 8;

/// The fabric, whether the links run between switches, and the switch that they share.
using PeerGroup = std::tuple<Fabric, bool, std::size_t>;

std::vector<PeerGroup> groupsOf(const Ledger& ledger, const Ledger::Link& link)
{
    std::vector<std::size_t> switches;
    for (const auto& port : {std::optional(link.a), link.b})
        if (port && ledger.nodes()[ledger.ports()[*port].place.node].isSwitch)
            switches.push_back(ledger.ports()[*port].place.node);
    std::vector<PeerGroup> groups{{link.fabric, switches.size() == 2, wholeFabric}};
    for (const std::size_t node : switches)
        groups.emplace_back(link.fabric, switches.size() == 2, node);
    return groups;
}

std::optional<std::uint64_t> downsAt(const Ledger::Port& port)
{
    if (port.timesRead == 0)
        return std::nullopt;
    const auto found = port.latest.find(counter::linkDowned);
    return found == port.latest.end() ? 0 : found->second.value;
}

} // namespace

std::vector<LinkDowns> linkDownsIn(const Ledger& ledger)
{
    std::vector<LinkDowns> downs(ledger.links().size());
    std::map<PeerGroup, std::vector<std::uint64_t>> peers;
    for (std::size_t id = 0; id < downs.size(); ++id) {
        const Ledger::Link& link = ledger.links()[id];
        const auto own =
            std::max(downsAt(ledger.ports()[link.a]), downsAt(ledger.ports()[link.b.value_or(link.a)]));
        if (!own || !link.wasUp || link.merged)
            continue;
        downs[id].own = *own;
        for (const PeerGroup& group : groupsOf(ledger, link))
            peers[group].push_back(*own);
    }
    for (auto& [group, counts] : peers)
        std::ranges::sort(counts);
    for (std::size_t id = 0; id < downs.size(); ++id)
        for (const PeerGroup& group : groupsOf(ledger, ledger.links()[id]))
            if (const auto& counts = peers[group];
                counts.size() >= (std::get<2>(group) == wholeFabric ? 2 : leastPeersAtASwitch))
                downs[id].usual = std::max(downs[id].usual, counts[(counts.size() - 1) / 2]);
    return downs;
}

} // namespace lt::survey
