#pragma once

#include "casefile/trial_results.h"

namespace lt {

/// The last trial in a sentence: "Trial 3: no errors in 2 min."
std::string lastTrialText(const CaseRecord& record);

/// What is fitted in place of the originals: "spare cable 1 and leaf1 port 5". Empty where nothing is.
std::string substitutesText(const CaseRecord& record, const Setup& setup);

/// The outcome of a finished acceptance soak, in whole sentences.
std::string acceptanceText(const CaseRecord& record, const Trial& trial);

} // namespace lt
