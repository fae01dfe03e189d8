#pragma once

#include "link/description.h"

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

/// What the switch says about one of its links, besides that link's own ports.
struct Surroundings {
    std::vector<LinkRate> otherLinks;
    bool split = false; ///< The link has half of a socket's lanes.
};

Surroundings surroundingsOf(int port, const std::vector<SwitchPort>& switchPorts);

/// What a sound link between two ports would reach.
RateExpectation expectRate(const PerEnd<PortRates>& ends, const std::optional<LinkRate>& active,
                           const Surroundings& around);

/// The same from tools, which tell at most the best rate that both ends support and that each has enabled.
RateExpectation expectRateFromBest(std::optional<LinkRate> supported,
                                   const PerEnd<std::optional<LinkRate>>& enabled, const LinkRate& active,
                                   const Surroundings& around);

/// Adapters for HDR100 and NDR200 offer four lanes, but use two at their top speed. No query tells them from
/// a link that has lost two lanes.
bool mayBeHalfByDesign(const LinkRate& active, const LinkRate& expected);

} // namespace lt
