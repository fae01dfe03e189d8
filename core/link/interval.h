#pragma once

#include "link/observation.h"
#include "link/port.h"

#include <vector>

namespace lt {

/// How far counters rose, by name. It holds only those of the catalogue, and none at zero.
class Rises {
public:
    using Entry = std::pair<std::string_view, std::uint64_t>;

    Rises() = default;
    Rises(std::initializer_list<Entry> rises);

    void add(std::string_view counterName, std::uint64_t rise);
    void add(const Rises& more);
    std::uint64_t of(std::string_view counterName) const;
    std::uint64_t of(Trouble trouble) const;

    auto begin() const { return m_entries.begin(); }
    auto end() const { return m_entries.end(); }
    bool operator==(const Rises&) const = default;

private:
    std::vector<Entry> m_entries; ///< Sorted. Far smaller than a map, and a long case has a million.
};

/// What one end's counters did between two observations.
struct EndChange {
    bool read = false; ///< At least one physical counter covered the time.
    Rises rises;
    std::vector<std::string> unknown; ///< Physical counters that can't tell: full, cleared or unread.
    bool stated = false;              ///< A person read them.

    bool knows(std::string_view counterName) const;
    /// Every physical counter covered the time, so that no rise means no errors.
    bool complete() const { return read && unknown.empty(); }
    /// Physical errors, or nothing where none were seen and none could have been.
    std::optional<std::uint64_t> errors() const;

    bool operator==(const EndChange&) const = default;
};

/// The difference between two observations of one end. A counter that only one of them has is left out.
EndChange between(const Observation& before, const Observation& after);

/// A stretch of a link's time: a second of live readings, or as long as lay between two observations.
struct Interval {
    PortState state = PortState::Unknown; ///< The worst seen in it.
    std::optional<LinkRate> rate;
    PerEnd<EndChange> ends;
    Instant from{};
    Milliseconds length = Seconds(1);

    Instant until() const { return from + length; }
    int seconds() const { return static_cast<int>(length / Seconds(1)); }
    bool stated() const { return ends[End::Near].stated || ends[End::Far].stated; }
    /// Otherwise, when its errors came is unknown.
    bool isSecond() const { return length == Seconds(1) && !stated(); }

    bool operator==(const Interval&) const = default;
};

inline constexpr std::chrono::days longestInterval{366};

} // namespace lt
