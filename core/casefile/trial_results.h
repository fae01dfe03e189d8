#pragma once

#include "casefile/case_record.h"

#include <functional>

namespace lt {

/// What a trial showed, as a phrase: "412 errors in 8 s, at both ends".
std::string resultText(const CaseRecord& record, const Trial& trial);

/// What was wrong with the link itself in a trial, as a phrase: "the link was down". Empty where nothing was.
std::string linkTroubleText(const CaseRecord& record, const Trial& trial);

/// Those that ended with `outcome` and that `fits`: "trial 3", "trials 1, 2 and 5". Empty where none did.
std::string trialsText(const CaseRecord& record, Outcome outcome,
                       const std::function<bool(const Trial&)>& fits);

/// How many errors an hour this link may have and still be healthy.
double healthyErrorsPerHour(const CaseRecord& record);

} // namespace lt
