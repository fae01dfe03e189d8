#pragma once

#include "link/port.h"

namespace lt {

/// The widths and lane speeds that an InfiniBand port supports, or has enabled.
struct RateSet {
    std::vector<int> lanes;
    std::vector<int> laneMbps;
};

struct PortRates {
    RateSet supported;
    RateSet enabled;
};

struct RateExpectation {
    std::optional<LinkRate> rate;
    std::vector<End> limitedAt; ///< The ends whose own settings keep the link below it.
};

/// What a sound link between two ports would reach. `otherLinks` are the rates of the switch's others.
RateExpectation expectRate(const PerEnd<PortRates>& ends, const std::optional<LinkRate>& active,
                           const std::vector<LinkRate>& otherLinks);

/// The same from tools, which tell at most the best rate that both ends support and that each has enabled.
RateExpectation expectRateFromBest(std::optional<LinkRate> supported,
                                   const PerEnd<std::optional<LinkRate>>& enabled, const LinkRate& active,
                                   const std::vector<LinkRate>& otherLinks);

} // namespace lt
