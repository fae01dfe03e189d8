#pragma once

#include "link/observation.h"

#include <vector>

namespace lt {

/// The latest reading of each end that tells its link drops, for the history and for a watch.
class DropCounters {
public:
    void take(const Observation& seen, Instant now);

    /// Nothing until the ends that answer have had the time to.
    std::optional<std::vector<Observation>> settled(Instant now, bool farEndIsRead) const;

private:
    PerEnd<std::optional<Observation>> m_latest;
    std::optional<Instant> m_since;
};

/// Nothing where the observation doesn't have the counter's value.
std::optional<std::uint64_t> valueIn(const Observation& seen, std::string_view counterName);

} // namespace lt
