#pragma once

#include "base/clock.h"
#include "base/result.h"

namespace lt::probe {

struct Lifetime {
    Seconds withoutHeartbeat{10};
    Seconds atMost = std::chrono::hours(12);
};

/// Answers requests from standard input on standard output. Only the end of input is a success.
Result<> serve(const Lifetime& lifetime, Milliseconds samplePeriod);

} // namespace lt::probe
