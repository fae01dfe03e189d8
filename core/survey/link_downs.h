#pragma once

#include "survey/ledger.h"

namespace lt::survey {

struct LinkDowns {
    std::uint64_t own = 0; ///< Since the counters were cleared, at the end that counted more.
    std::uint64_t usual = 0;
};

/// For each of the ledger's links. Every reboot counts as a link-down, so only the peers tell what is usual:
/// the links of the same kind in the whole fabric, or at the same switch where those have more.
std::vector<LinkDowns> linkDownsIn(const Ledger& ledger);

} // namespace lt::survey
