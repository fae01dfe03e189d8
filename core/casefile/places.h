#pragma once

#include "link/parts.h"

#include <string>

namespace lt {

/// Where a node or a switch stands. Empty where unknown.
struct Place {
    std::string rack;
    std::string unit;
    std::string assetTag;

    bool operator==(const Place&) const = default;
};

/// What a site's inventory says of a link as it was at the start. Empty where unknown.
struct Places {
    PerEnd<Place> ends;
    std::string switchName;
    std::string portLabel;
    std::string cableLabel;

    bool operator==(const Places&) const = default;
};

} // namespace lt
