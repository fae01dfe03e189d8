#pragma once

#include "probe/basics.h"

#include <algorithm>

namespace lt::probe {

/// How closely a loop watches itself. It follows from the path's best round trip.
struct Vigilance {
    Nanoseconds shortestGap{};
    /// A gap has delayed nothing where the loop then watches this long and nothing comes.
    Nanoseconds grace{};
    /// A loop that sleeps wakes this often: oversleeping is its only sign of having been held up.
    Nanoseconds nap{};

    static Vigilance of(Nanoseconds roundTrip, Nanoseconds lowestThreshold)
    {
        using namespace std::chrono_literals;
        return {std::max<Nanoseconds>(5us, roundTrip / 8), std::max<Nanoseconds>(20us, 4 * roundTrip),
                std::clamp<Nanoseconds>(std::max(lowestThreshold / 4, 2 * roundTrip), 20us, 20ms)};
    }
};

/// Adds up the gaps in a polling loop that can have delayed one message.
class GapWatch {
public:
    void setVigilance(const Vigilance& vigilance) { m_vigilance = vigilance; }
    const Vigilance& vigilance() const { return m_vigilance; }

    void begin(Clock::time_point now)
    {
        m_last = now;
        m_delay = m_recent = m_older = m_watched = {};
    }

    /// One turn of the loop that found nothing to do. `slept` is how long it had asked to sleep.
    void idleTurn(Clock::time_point now, Nanoseconds slept)
    {
        const auto interval = now - m_last;
        const auto gap = gapUntil(now, slept);
        m_recent += gap;
        m_watched += interval - gap;
        if (m_watched > m_vigilance.grace) {
            m_older = m_recent;
            m_recent = m_watched = {};
        }
    }

    /// One that sent or received something, which had therefore been waiting for the loop.
    void busyTurn(Clock::time_point now, Nanoseconds slept)
    {
        m_delay += m_older + m_recent + gapUntil(now, slept);
        m_recent = m_older = m_watched = {};
    }

    Clock::time_point last() const { return m_last; }
    Nanoseconds delay() const { return m_delay; }

private:
    Nanoseconds gapUntil(Clock::time_point now, Nanoseconds slept)
    {
        const auto gap = now - m_last - slept;
        m_last = now;
        return gap >= m_vigilance.shortestGap ? gap : Nanoseconds();
    }

    Vigilance m_vigilance = Vigilance::of({}, std::chrono::seconds(1));
    Clock::time_point m_last;
    Nanoseconds m_delay{};
    Nanoseconds m_recent{};  ///< Gaps that count if something comes soon.
    Nanoseconds m_older{};   ///< The same, from the grace period before.
    Nanoseconds m_watched{}; ///< Of this grace period.
};

} // namespace lt::probe
