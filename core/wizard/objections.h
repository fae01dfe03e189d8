#pragma once

// What the belief doesn't know of, and may overrule it: blind spots, the link's history, other causes.

#include "wizard/next_move.h"

namespace lt {

move::Conclude heedingObjections(const CaseRecord& record, const Reasoning& reasoning, move::Conclude end);

/// Prometheus shows drops or errors that nothing explains, and no watch has answered them.
bool troubledLately(const CaseRecord& record, const Reasoning& reasoning);

bool dataWasWrong(const CaseRecord& record);

} // namespace lt
