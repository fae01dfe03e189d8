#include "link/expected_rate.h"

#include "link/switch_ports.h"
#include <algorithm>
#include <limits>

namespace lt {
namespace {

constexpr int cableLanes = 4;
constexpr int unlimited = std::numeric_limits<int>::max();

int bestShared(const std::vector<int>& ours, const std::vector<int>& theirs, int limit)
{
    int best = 0;
    for (const int value : ours)
        if (value <= limit && std::count(theirs.begin(), theirs.end(), value) > 0)
            best = std::max(best, value);
    return best;
}

int bestOrUnlimited(const std::vector<int>& values)
{
    return values.empty() ? unlimited : *std::max_element(values.begin(), values.end());
}

LinkRate lesserOf(const LinkRate& a, const LinkRate& b)
{
    return {std::min(a.lanes, b.lanes), std::min(a.laneMbps, b.laneMbps)};
}

bool carriesLess(const LinkRate& a, const LinkRate& b)
{
    return std::pair(a.gigabitsPerSecond(), a.lanes) < std::pair(b.gigabitsPerSecond(), b.lanes);
}

bool isHalfACable(const std::optional<LinkRate>& rate)
{
    return rate && rate->lanes == 2 && rate->laneMbps >= 50'000;
}

/// No more is expected than of a cable, or than the switch's best other link reaches.
LinkRate ceilingOf(const std::optional<LinkRate>& active, const PerEnd<std::optional<LinkRate>>& enabled,
                   const Surroundings& around)
{
    LinkRate limit{cableLanes, unlimited};
    if (!around.otherLinks.empty())
        limit = lesserOf(limit, *std::ranges::max_element(around.otherLinks, carriesLess));
    const auto offersHalf = [](const std::optional<LinkRate>& best) { return best && best->lanes == 2; };
    if (around.split || (isHalfACable(active) && std::ranges::any_of(enabled.values, offersHalf)))
        limit.lanes = std::min(limit.lanes, 2);
    return limit;
}

RateExpectation expectationOf(const LinkRate& rate, const PerEnd<std::optional<LinkRate>>& enabled,
                              const std::optional<LinkRate>& active)
{
    if (active && active->gigabitsPerSecond() >= rate.gigabitsPerSecond())
        return {lesserOf(*active, {cableLanes, unlimited})};
    RateExpectation expectation{rate};
    for (const End end : valuesOf<End>())
        if (enabled[end] && !enabled[end]->atLeast(rate))
            expectation.limitedAt.push_back(end);
    return expectation;
}

} // namespace

Surroundings surroundingsOf(int port, const std::vector<SwitchPort>& switchPorts)
{
    Surroundings around;
    bool nextIsUp = false;
    for (const SwitchPort& other : switchPorts) {
        if (other.rate && other.number != port)
            around.otherLinks.push_back(*other.rate);
        nextIsUp = nextIsUp || (other.rate && other.number == port + 1);
    }
    around.split = !switchPorts.empty() && isSplitPort(switchPorts.back().number, port, nextIsUp);
    return around;
}

RateExpectation expectRate(const PerEnd<PortRates>& ends, const std::optional<LinkRate>& active,
                           const Surroundings& around)
{
    PerEnd<std::optional<LinkRate>> enabled;
    for (const End end : valuesOf<End>())
        enabled[end] =
            LinkRate{bestOrUnlimited(ends[end].enabled.lanes), bestOrUnlimited(ends[end].enabled.laneMbps)};
    const LinkRate limit = ceilingOf(active, enabled, around);
    const auto& nearSupports = ends[End::Near].supported;
    const auto& farSupports = ends[End::Far].supported;
    const LinkRate rate{bestShared(nearSupports.lanes, farSupports.lanes, limit.lanes),
                        bestShared(nearSupports.laneMbps, farSupports.laneMbps, limit.laneMbps)};
    if (rate.lanes == 0 || rate.laneMbps == 0)
        return {};
    return expectationOf(rate, enabled, active);
}

RateExpectation expectRateFromBest(std::optional<LinkRate> supported,
                                   const PerEnd<std::optional<LinkRate>>& enabled, const LinkRate& active,
                                   const Surroundings& around)
{
    if (!supported && enabled[End::Near] && enabled[End::Far])
        supported = lesserOf(*enabled[End::Near], *enabled[End::Far]);
    if (!supported)
        return {};
    return expectationOf(lesserOf(*supported, ceilingOf(active, enabled, around)), enabled, active);
}

bool mayBeHalfByDesign(const LinkRate& active, const LinkRate& expected)
{
    return isHalfACable(active) && expected == LinkRate{cableLanes, active.laneMbps};
}

} // namespace lt
