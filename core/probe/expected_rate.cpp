#include "probe/expected_rate.h"

#include <algorithm>
#include <limits>

namespace lt::probe {
namespace {

int bestShared(const std::vector<int>& ours, const std::vector<int>& theirs, int limit)
{
    int best = 0;
    for (const int value : ours)
        if (value <= limit && std::count(theirs.begin(), theirs.end(), value) > 0)
            best = std::max(best, value);
    return best;
}

bool allBelow(const std::vector<int>& values, int wanted)
{
    return !values.empty() && *std::max_element(values.begin(), values.end()) < wanted;
}

bool carriesLess(const LinkRate& a, const LinkRate& b)
{
    return std::pair(a.lanes * a.laneMbps, a.lanes) < std::pair(b.lanes * b.laneMbps, b.lanes);
}

} // namespace

Expectation expectRate(const PerEnd<PortRates>& ends, const std::optional<LinkRate>& active,
                       const std::vector<LinkRate>& otherLinks)
{
    constexpr int cableLanes = 4;
    LinkRate limit{cableLanes, std::numeric_limits<int>::max()};
    if (!otherLinks.empty()) {
        const auto best = *std::max_element(otherLinks.begin(), otherLinks.end(), carriesLess);
        limit = {std::min(cableLanes, best.lanes), best.laneMbps};
    }
    // HDR100 and NDR200 use half a cable by design.
    if (active && active->lanes == 2 && active->laneMbps >= 50'000)
        limit.lanes = 2;

    const auto& nearSupports = ends[End::Near].supported;
    const auto& farSupports = ends[End::Far].supported;
    LinkRate rate{bestShared(nearSupports.lanes, farSupports.lanes, limit.lanes),
                  bestShared(nearSupports.laneMbps, farSupports.laneMbps, limit.laneMbps)};
    if (rate.lanes == 0 || rate.laneMbps == 0)
        return {};
    if (active && active->lanes * active->laneMbps >= rate.lanes * rate.laneMbps)
        return {LinkRate{std::min(cableLanes, active->lanes), active->laneMbps}};

    Expectation expectation{rate};
    for (const End end : valuesOf<End>())
        if (allBelow(ends[end].enabled.lanes, rate.lanes) ||
            allBelow(ends[end].enabled.laneMbps, rate.laneMbps))
            expectation.limitedAt.push_back(end);
    return expectation;
}

} // namespace lt::probe
