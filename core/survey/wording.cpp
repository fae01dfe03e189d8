#include "survey/wording.h"

#include "base/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>

namespace lt::survey {
namespace {

/// "symbol_error +40 at leaf1", for the counters of one kind.
std::string countsText(const Ranking& ranking, const RankedLink& link, Trouble trouble)
{
    std::vector<std::string> ends;
    for (const RankedEnd* end : link.ends()) {
        std::vector<std::string> counts;
        for (const auto& [name, count] : end->counts)
            if (const auto* info = counterNamed(name); info && info->trouble == trouble)
                counts.push_back(fmt::format("{} {}{}", name, ranking.seconds > Seconds(0) ? "+" : "",
                                             groupedDigits(count)));
        if (!counts.empty())
            ends.push_back(fmt::format("{} at {}", listText(counts), ranking.nodes[end->place.node].name));
    }
    return fmt::format("{}", fmt::join(ends, "; "));
}

void addDoubts(std::vector<std::string>& sentences, const Ranking& ranking, const RankedLink& link)
{
    if (link.state == PortState::Unknown)
        sentences.emplace_back(link.b ? "The last sweep didn't reach it" : "The far end doesn't answer");
    for (const RankedEnd* end : link.ends()) {
        const std::string& node = ranking.nodes[end->place.node].name;
        if (!end->saturated.empty())
            sentences.push_back(fmt::format("Stuck at the maximum, so new errors can't show: {} at {}",
                                            listText(end->saturated), node));
        if (end->cleared)
            sentences.push_back(fmt::format("The counters at {} were cleared meanwhile", node));
        if (end->unread && !link.wentDown)
            sentences.push_back(fmt::format("The counters at {} couldn't be read", node));
    }
}

} // namespace

Endpoint endpointOf(const Ranking& ranking, const Place& place)
{
    const Node& node = ranking.nodes[place.node];
    return {.node = node.name,
            .device = node.device,
            .port = place.port,
            .isSwitch = node.isSwitch,
            .guid = node.guid,
            .label = place.label};
}

std::string linkText(const Ranking& ranking, const RankedLink& link)
{
    return endpointText(endpointOf(ranking, link.a.place)) +
           (link.b ? " to " + endpointText(endpointOf(ranking, link.b->place)) : "");
}

std::string findingText(const Ranking& ranking, const RankedLink& link)
{
    if (!link.trouble)
        return {};
    std::vector<std::string> sentences;
    const auto addCounts = [&](Trouble trouble, const std::string& lead) {
        if (const auto counts = countsText(ranking, link, trouble); !counts.empty())
            sentences.push_back(lead + counts);
    };
    if (link.wentDown)
        sentences.emplace_back("It went down during the survey");
    if (link.expectedRate)
        sentences.push_back(fmt::format("It runs at {} instead of {}{}", rateText(*link.rate, link.fabric),
                                        rateText(*link.expectedRate, link.fabric),
                                        link.rateLimited ? ", as an end is set to" : ""));
    addCounts(Trouble::Physical, "");
    if (link.passedOnTo > 0)
        sentences.push_back("Its damaged packets show on " + countText(link.passedOnTo, "other link"));
    addDoubts(sentences, ranking, link);
    addCounts(Trouble::Upstream,
              link.origin ? fmt::format("Passed on from {}: ", linkText(ranking, ranking.links[*link.origin]))
                          : "Passed on from another link: ");
    if (link.state == PortState::Training)
        sentences.emplace_back("It has a signal but isn't active: check the subnet manager");
    addCounts(Trouble::Configuration, "Configuration: ");
    addCounts(Trouble::Host, "In the host: ");
    addCounts(Trouble::Congestion, "Congestion: ");
    return fmt::format("{}.", fmt::join(sentences, ". "));
}

std::string suspectText(const Ranking& ranking, const Suspect& suspect)
{
    const Node& node = ranking.nodes[suspect.node];
    const std::string links = countText(suspect.links.size(), "bad link");
    if (!suspect.cage.empty())
        return fmt::format("{} share cage {} of {}: suspect its module or cable.", links, suspect.cage,
                           node.name);
    return fmt::format("{} meet at {}: suspect the {} before the cables.", links, node.name,
                       node.isSwitch ? "switch" : "adapter");
}

std::string summaryText(const Ranking& ranking)
{
    if (std::any_of(ranking.links.begin(), ranking.links.end(),
                    [](const RankedLink& link) { return link.waiting; }))
        return fmt::format("{} found. What rose takes a second sweep.",
                           countText(ranking.links.size(), "link"));
    return fmt::format("{} of {} {} suspect, {}.",
                       ranking.troubled == 0 ? "None" : groupedDigits(ranking.troubled),
                       countText(ranking.links.size(), "link"), ranking.troubled > 1 ? "are" : "is",
                       ranking.seconds > Seconds(0) ? "by what rose in " + durationText(ranking.seconds)
                                                    : "by totals of unknown age");
}

std::vector<std::size_t> placesByName(const std::vector<Node>& nodes)
{
    std::vector<std::pair<std::string, std::size_t>> keyed;
    for (const Node& node : nodes) {
        // Each run of digits is led by its length.
        std::string key;
        for (std::size_t at = 0, digitsEnd = 0; at < node.name.size(); key += node.name[at++]) {
            if (at >= digitsEnd && std::isdigit(static_cast<unsigned char>(node.name[at]))) {
                digitsEnd = std::min(node.name.find_first_not_of("0123456789", at), node.name.size());
                key += static_cast<char>(digitsEnd - at);
            }
        }
        keyed.emplace_back(std::move(key), keyed.size());
    }
    std::sort(keyed.begin(), keyed.end());
    std::vector<std::size_t> places(nodes.size());
    for (std::size_t place = 0; place < keyed.size(); ++place)
        places[keyed[place].second] = place;
    return places;
}

} // namespace lt::survey
