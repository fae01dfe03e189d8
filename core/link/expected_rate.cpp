#include "link/expected_rate.h"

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

/// No more is expected than of a cable, or than the switch's best other link reaches.
LinkRate ceilingOf(const std::optional<LinkRate>& active, const std::vector<LinkRate>& otherLinks)
{
    LinkRate limit{cableLanes, unlimited};
    if (!otherLinks.empty())
        limit = lesserOf(limit, *std::max_element(otherLinks.begin(), otherLinks.end(), carriesLess));
    // HDR100 and NDR200 use half a cable by design.
    if (active && active->lanes == 2 && active->laneMbps >= 50'000)
        limit.lanes = 2;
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

RateExpectation expectRate(const PerEnd<PortRates>& ends, const std::optional<LinkRate>& active,
                           const std::vector<LinkRate>& otherLinks)
{
    const LinkRate limit = ceilingOf(active, otherLinks);
    const auto& nearSupports = ends[End::Near].supported;
    const auto& farSupports = ends[End::Far].supported;
    const LinkRate rate{bestShared(nearSupports.lanes, farSupports.lanes, limit.lanes),
                        bestShared(nearSupports.laneMbps, farSupports.laneMbps, limit.laneMbps)};
    if (rate.lanes == 0 || rate.laneMbps == 0)
        return {};
    PerEnd<std::optional<LinkRate>> enabled;
    for (const End end : valuesOf<End>())
        enabled[end] =
            LinkRate{bestOrUnlimited(ends[end].enabled.lanes), bestOrUnlimited(ends[end].enabled.laneMbps)};
    return expectationOf(rate, enabled, active);
}

RateExpectation expectRateFromBest(std::optional<LinkRate> supported,
                                   const PerEnd<std::optional<LinkRate>>& enabled, const LinkRate& active,
                                   const std::vector<LinkRate>& otherLinks)
{
    if (!supported && enabled[End::Near] && enabled[End::Far])
        supported = lesserOf(*enabled[End::Near], *enabled[End::Far]);
    if (!supported)
        return {};
    return expectationOf(lesserOf(*supported, ceilingOf(active, otherLinks)), enabled, active);
}

} // namespace lt
