#pragma once

#include "casefile/case_record.h"

#include <functional>

namespace lt {

/// What a trial showed, as a phrase: "412 errors in 8 s, at both ends".
std::string resultText(const CaseRecord& record, const Trial& trial);

/// What was wrong with the link itself in a trial, as a phrase: "the link was down". Empty where nothing was.
std::string linkTroubleText(const CaseRecord& record, const Trial& trial);

/// What error correction did at one end in a trial.
FecCounts marginOf(const Trial& trial, End end);

/// The end that came nearest to the margin's limit. Nothing where the margin wasn't read.
std::optional<End> endWithLeastMargin(const CaseRecord& record, const Trial& trial);

/// That end's margin, as a phrase: "a raw bit error rate of 1e-4 at leaf1, over the limit of 1e-5". Empty
/// where it wasn't read.
std::string marginText(const CaseRecord& record, const Trial& trial);

bool marginIsPoor(const CaseRecord& record, const Trial& trial);

/// Those that ended with `outcome` and that `fits`: "trial 3", "trials 1, 2 and 5". Empty where none did.
std::string trialsText(const CaseRecord& record, Outcome outcome,
                       const std::function<bool(const Trial&)>& fits);

/// How many errors an hour this link may have and still be healthy.
double healthyErrorsPerHour(const CaseRecord& record);

/// The errors that a healthy link may have in a trial, both ends together.
std::uint64_t errorLimit(const CaseRecord& record, const Trial& trial);

/// The share of bits that error correction repaired, in the seconds in which that was over its limit. Nothing
/// where those were no more than a healthy link may have.
std::optional<double> overCorrectedRate(const CaseRecord& record, const Trial& trial, End end);

/// Far more errors than a healthy link has, even allowing for a stray burst.
bool farOverLimit(const CaseRecord& record, const Trial& trial);

/// Whether the link was watched from the asking of `step` up to `until`, and never went down.
bool linkStayedUp(const CaseRecord& record, const StepRecord& step, Instant until);

} // namespace lt
