#pragma once

#include "wizard/reasoning.h"

namespace lt {

/// Puts the reasoning's conclusion into words, once objections are heeded. `obstacle` says, in a sentence,
/// why the case ends early, if it does.
Verdict verdictFor(const CaseRecord& record, const Reasoning& reasoning, Conclusion conclusion,
                   const std::string& obstacle = {});

/// The verdict on a link that its settings keep down.
Verdict verdictFor(const OtherCause& blocking);

} // namespace lt
