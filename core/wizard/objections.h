#pragma once

// What the belief doesn't know of, and may overrule it: blind spots, the link's history, other causes.

#include "wizard/next_move.h"

namespace lt {

/// Where a cause is shown, not inferred, what stays open is whether a part is bad as well.
inline constexpr double noSecondFault = 0.95;

/// What to conclude at once, where MPI delivers wrong data and the link can't be the reason.
std::optional<Conclusion> conclusionFromWrongData(const CaseRecord& record, const Reasoning& reasoning);

move::Conclude heedingObjections(const CaseRecord& record, const Reasoning& reasoning, move::Conclude end);

/// Prometheus shows drops or errors that nothing explains, and no watch has answered them.
bool troubledLately(const CaseRecord& record, const Reasoning& reasoning);

bool dataWasWrong(const CaseRecord& record);

} // namespace lt
