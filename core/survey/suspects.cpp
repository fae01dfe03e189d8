#include "survey/suspects.h"

#include <algorithm>
#include <deque>

namespace lt::survey {
namespace {

/// Two bad links among a large switch's are chance.
constexpr std::size_t leastForASuspect = 3;

bool receivesDamage(const RankedEnd& end)
{
    const auto damages = [](const std::string& name) {
        return isPhysical(name) && name != counter::linkDowned;
    };
    return std::ranges::any_of(end.counts, [&](const auto& count) { return damages(count.first); }) ||
           std::ranges::any_of(end.saturated, damages);
}

/// "4" for "4/1" and "4/2", and for "4" itself.
std::string cageOf(const Place& place)
{
    return place.label.substr(0, place.label.find('/'));
}

} // namespace

void traceOrigins(Ranking& ranking)
{
    struct Hop {
        std::size_t link;
        std::size_t receiver;
    };
    std::multimap<std::size_t, Hop> markedFrom;
    std::map<std::size_t, std::size_t> originAt;
    std::deque<std::size_t> senders;
    const auto reach = [&](std::size_t node, std::size_t origin) {
        if (ranking.nodes[node].isSwitch && originAt.emplace(node, origin).second)
            senders.push_back(node);
    };
    for (std::size_t index = 0; index < ranking.troubled; ++index) {
        const RankedLink& link = ranking.links[index];
        for (const RankedEnd* end : link.ends()) {
            if (receivesDamage(*end))
                reach(end->place.node, index);
            if (link.b && end->sumOf(Trouble::Upstream) > 0)
                markedFrom.emplace((end == &link.a ? *link.b : link.a).place.node,
                                   Hop{index, end->place.node});
        }
    }
    // Breadth first, and the worst first: each mark goes to the nearest origin.
    for (; !senders.empty(); senders.pop_front()) {
        const std::size_t origin = originAt.at(senders.front());
        for (auto [hop, last] = markedFrom.equal_range(senders.front()); hop != last; ++hop) {
            if (RankedLink& link = ranking.links[hop->second.link];
                !link.origin && hop->second.link != origin) {
                link.origin = origin;
                ++ranking.links[origin].passedOnTo;
            }
            reach(hop->second.receiver, origin);
        }
    }
}

void findSuspects(Ranking& ranking)
{
    std::vector<std::size_t> linksAt(ranking.nodes.size());
    std::map<std::size_t, std::map<std::string, std::vector<std::size_t>>> badByCage;
    for (std::size_t index = 0; index < ranking.links.size(); ++index) {
        const RankedLink& link = ranking.links[index];
        // Old flaps alone are what rebooting a rack leaves.
        const bool bad = link.trouble == Trouble::Physical &&
                         ((ranking.seconds > Seconds(0) && link.flaps > 0) || link.errors > 0 ||
                          link.expectedRate || link.wentDown || link.marginUsed() > 1);
        for (const RankedEnd* end : link.ends()) {
            ++linksAt[end->place.node];
            if (bad)
                badByCage[end->place.node][link.fabric == Fabric::InfiniBand ? cageOf(end->place) : ""]
                    .push_back(index);
        }
    }
    for (const auto& [node, cages] : badByCage) {
        Suspect whole{node};
        std::vector<Suspect> modules;
        std::size_t places = 0;
        for (const auto& [cage, links] : cages) {
            whole.links.insert(whole.links.end(), links.begin(), links.end());
            places += cage.empty() ? links.size() : 1;
            if (!cage.empty() && links.size() > 1)
                modules.push_back({node, cage, links});
        }
        std::sort(whole.links.begin(), whole.links.end());
        if (places >= leastForASuspect || (places > 1 && 2 * whole.links.size() > linksAt[node]))
            ranking.suspects.push_back(std::move(whole));
        else
            ranking.suspects.insert(ranking.suspects.end(), modules.begin(), modules.end());
    }
    std::stable_sort(ranking.suspects.begin(), ranking.suspects.end(),
                     [](const Suspect& a, const Suspect& b) { return a.links.size() > b.links.size(); });
}

} // namespace lt::survey
