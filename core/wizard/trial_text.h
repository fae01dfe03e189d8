#pragma once

#include "casefile/case_record.h"

namespace lt {

/// What a trial showed, as a phrase: "412 errors in 8 s (node02 130, leaf1 282)".
std::string resultText(const CaseRecord& record, const Trial& trial);

/// The last trial in a sentence: "Trial 3: no errors in 2 min."
std::string lastTrialText(const CaseRecord& record);

/// What is fitted in place of the originals: "spare cable 1 and leaf1 port 5". Empty where nothing is.
std::string substitutesText(const CaseRecord& record, const Setup& setup);

/// What was wrong with the link itself in a trial, as a phrase: "the link was down". Empty where nothing was.
std::string linkTroubleText(const CaseRecord& record, const Trial& trial);

/// The outcome of a finished acceptance soak, in whole sentences.
std::string acceptanceText(const CaseRecord& record, const Trial& trial);

} // namespace lt
