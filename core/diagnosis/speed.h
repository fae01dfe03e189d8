#pragma once

// Whether a link carries what it should, and if not, what holds it back.

#include "link/description.h"
#include "link/latency.h"

#include <span>

namespace lt {

/// Link: it has come up narrow or slow. Elsewhere: its rate and PCIe are right, yet little got through.
enum class Bottleneck { Unknown, None, Link, Pcie, Elsewhere };
constexpr auto namesOf(Bottleneck)
{
    return names("unknown", "none", "link", "pcie", "elsewhere");
}

struct Speed {
    Bottleneck bottleneck = Bottleneck::Unknown;
    std::string evidence; ///< Whole sentences, like the next.
    std::string advice;
    std::optional<Bandwidth> measured; ///< The median of each way.
};

/// `seconds` are those under full load; there may be none.
Speed speedOf(const LinkDescription& link, std::span<const Bandwidth> seconds);

/// What PCIe alone says, whatever the link's present rate.
Speed pcieSpeedOf(const LinkDescription& link);

} // namespace lt
