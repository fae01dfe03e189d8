#pragma once

#include "diagnosis/trial_log.h"

namespace lt {

/// A bit for each stretch of a history.
using StretchSet = std::uint64_t;

inline bool holds(StretchSet set, std::size_t stretch)
{
    return (set >> stretch & 1) != 0;
}

/// A fault that may exist, and the stretches in which it would have shown.
struct Suspect {
    std::optional<Unit> unit; ///< Nothing: a bad contact.
    StretchSet active = 0;
};

struct Candidate {
    double prior = 0; ///< As odds against a link with nothing wrong.
    std::vector<Suspect> suspects;
    std::size_t slips = 0; ///< The stated swaps that it takes as not made.

    StretchSet active() const;
};

/// Every set of up to three faults, of which at most two were there at the start; and each again
/// as it would show if a stated swap was not made.
std::vector<Candidate> candidatesFor(const Premises& premises, const TrialLog& log);

} // namespace lt
