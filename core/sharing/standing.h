#pragma once

#include "base/clock.h"
#include "diagnosis/verdict.h"

namespace lt::sharing {

/// What the technician's screen shows beyond the case's record.
struct Standing {
    std::string activity;
    Suspicion suspicion;
    Seconds soakLeft{};

    bool operator==(const Standing&) const = default;
};

} // namespace lt::sharing
