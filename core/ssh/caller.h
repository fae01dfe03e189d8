#pragma once

#include "base/clock.h"
#include "base/result.h"
#include "ssh/interrupt.h"

#include <optional>

namespace lt::ssh {

/// When a silent host counts as dead: it is asked after one interval, and has `unanswered` more to answer.
struct Patience {
    Milliseconds interval{};
    int unanswered = 0;
};

/// One of those who share a connection. Its limits end its own calls, and nobody else's.
struct Caller {
    std::string host; ///< Its name for the host.
    std::optional<Cancellation> cancellation;
    std::optional<Patience> patience;
    Waker waker;

    bool cancelled() const { return cancellation && cancellation->cancelled(); }
    /// The problem as the user sees it: naming the host, and as a cancellation where that was its real cause.
    tl::unexpected<Problem> fail(Problem problem) const;
};

} // namespace lt::ssh
