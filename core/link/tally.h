#pragma once

#include "base/clock.h"
#include "link/second.h"

#include <set>

namespace lt {

/// Turns raw readings into whole seconds. A counter covers a second only where readings of one
/// origin, close enough together, bracket it and can tell how far the counter rose.
class Tally {
public:
    /// Readings further apart than this say nothing about when the errors between them came.
    static constexpr Seconds longestGap{5};

    /// Names counters that this link is known to have, so that they are missed if they never come.
    void expect(End end, const Readings& readings);

    void add(Instant at, const LinkState& link);
    void add(Instant at, End end, const std::string& origin, const Readings& readings);

    /// The seconds that no reading can add to any more, by their start. Those without contact are left out.
    std::vector<std::pair<Instant, Second>> close(Instant now);

private:
    struct Track {
        bool physical = false;
        std::string origin;
        Reading reading;
        Instant at{};
        Instant exactSince{}; ///< The start of the unbroken run of exact rises that ends at `at`.
    };
    struct OpenSecond {
        Second second;
        PerEnd<std::set<std::string, std::less<>>> covered; ///< By a run that has since broken.
    };

    OpenSecond& secondAt(Instant at);
    void breakRun(End end, const std::string& name, Track& track, Instant at);
    bool awaitsReading(Instant until, Instant now) const;

    PerEnd<std::map<std::string, Track, std::less<>>> m_tracks;
    std::map<Instant, OpenSecond> m_open;
    Instant m_closedUntil{};
};

} // namespace lt
