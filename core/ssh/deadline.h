#pragma once

#include "base/clock.h"

#include <algorithm>
#include <limits>

namespace lt::ssh {

class Deadline {
public:
    explicit Deadline(Milliseconds timeout) : m_start(Clock::now()), m_timeout(timeout) {}

    /// In milliseconds, as poll takes it.
    int left() const
    {
        const auto remaining = m_timeout - std::chrono::floor<Milliseconds>(Clock::now() - m_start);
        return static_cast<int>(
            std::clamp<Milliseconds::rep>(remaining.count(), 0, std::numeric_limits<int>::max()));
    }
    bool passed() const { return left() == 0; }
    std::string text() const { return durationText(std::chrono::ceil<Seconds>(m_timeout)); }

private:
    using Clock = std::chrono::steady_clock;

    Clock::time_point m_start;
    Milliseconds m_timeout;
};

} // namespace lt::ssh
