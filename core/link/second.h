#pragma once

#include "link/counters.h"
#include "link/parts.h"
#include "link/port.h"

#include <vector>

namespace lt {

/// What one end's counters did in one second.
struct EndSecond {
    bool read = false; ///< At least one physical counter covered the second.
    std::map<std::string, std::uint64_t, std::less<>> rises; ///< Only those above zero.
    std::vector<std::string> unknown; ///< Physical counters that can't tell: full, cleared or unread.

    std::uint64_t rise(std::string_view counterName) const;
    std::uint64_t rise(Trouble trouble) const;
    bool knows(std::string_view counterName) const;
    /// Every physical counter covered the second, so that no rise means no errors.
    bool complete() const { return read && unknown.empty(); }
    /// Physical errors, or nothing where none were seen and none could have been.
    std::optional<std::uint64_t> errors() const;

    bool operator==(const EndSecond&) const = default;
};

/// One second of a link.
struct Second {
    PortState state = PortState::Unknown; ///< The worst seen in it.
    std::optional<LinkRate> rate;
    PerEnd<EndSecond> ends;

    std::uint64_t rise(Trouble trouble) const;

    bool operator==(const Second&) const = default;
};

} // namespace lt
