#pragma once

#include "casefile/case_record.h"

namespace lt {

// An Ethernet switch can't be read from the node, so a person reads its error count before a trial and
// whenever the trial could end.

/// Whether this case's far end is read that way. One refusal ends it.
bool farEndIsTyped(const CaseRecord& record);

/// Whether a count is needed now: to start a trial, to end one, or to look in on a long one.
bool statedReadingIsDue(const CaseRecord& record, bool trialCouldEnd);

/// A bare number, or the sum of the physical counters in a tool's pasted output.
std::optional<std::uint64_t> errorCountIn(std::string_view text);

/// A second of `trial` with the far end filled in from the typed counts. With `quietUntilTold`, the time
/// since the last count passes as quiet, which tells when to ask for the next.
Second withStatedFarEnd(const Trial& trial, const Timed<Second>& second, bool quietUntilTold);

/// When a total's errors came is unknown. They are taken as bursts in the first half of its seconds, as of a
/// fault that can hide.
bool takenAsErrored(std::uint64_t errors, std::int64_t seconds, std::int64_t index);

} // namespace lt
