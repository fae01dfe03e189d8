#pragma once

#include "link/description.h"

namespace lt::probe {

/// The widths and lane speeds that a port supports, or has enabled.
struct RateSet {
    std::vector<int> lanes;
    std::vector<int> laneMbps;
};

struct PortRates {
    RateSet supported;
    RateSet enabled;
};

struct Expectation {
    std::optional<LinkRate> rate;
    std::vector<End> limitedAt;
};

/// What a sound link between two ports would reach. `otherLinks` are the rates of the switch's others.
Expectation expectRate(const PerEnd<PortRates>& ends, const std::optional<LinkRate>& active,
                       const std::vector<LinkRate>& otherLinks);

} // namespace lt::probe
