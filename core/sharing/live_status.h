#pragma once

#include "base/clock.h"
#include "diagnosis/verdict.h"

namespace lt::sharing {

/// What the technician's screen shows beyond the case's record.
struct LiveStatus {
    std::string activity;
    Suspicion suspicion;
    Seconds soakLeft{};

    bool operator==(const LiveStatus&) const = default;
};

} // namespace lt::sharing
