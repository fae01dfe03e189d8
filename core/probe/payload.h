#pragma once

#include "link/latency.h"

#include <span>

namespace lt::probe {

/// The content of the messages going one way. Every message and every position in it differs, so that
/// wrong data shows where it came from. Nothing here allocates.
class Pattern {
public:
    Pattern() = default;
    Pattern(std::uint64_t seed, bool toPeer) : m_seed(2 * seed + (toPeer ? 1 : 0)), m_toPeer(toPeer) {}

    void fill(std::span<std::byte> payload, std::uint64_t sequence) const;
    bool matches(std::span<const std::byte> payload, std::uint64_t sequence) const;

    /// How a payload that should have had `bytes` differs. Slow.
    Damage examine(std::span<const std::byte> payload, std::uint64_t sequence, std::size_t bytes) const;

private:
    std::uint64_t m_seed = 0;
    bool m_toPeer = false;
};

/// Checks every payload that one node receives.
struct PayloadCheck {
    Pattern pattern;
    std::uint64_t corrupt = 0;
    Damage first; ///< Where there is any.

    void check(std::span<const std::byte> payload, std::uint64_t sequence, std::size_t bytes)
    {
        if (payload.size() == bytes && (bytes == 0 || pattern.matches(payload, sequence)))
            return;
        if (corrupt++ == 0)
            first = pattern.examine(payload, sequence, bytes);
    }
};

} // namespace lt::probe
