#pragma once

// What a case does about an Ethernet switch that it reads, or could read.

#include "wizard/next_move.h"

namespace lt {

/// The switch that the user has agreed to log in to, as LLDP named it. Empty where there is none.
std::string agreedSwitch(const CaseRecord& record);

/// How long the far end's counters may leave the present time uncovered, with nothing amiss.
Seconds farEndLag(const CaseRecord& record);

/// What a move to a spare port takes besides hands, as sentences after a blank. Empty for other steps.
std::string spareSettingsText(const CaseRecord& record, const Step& step);

/// The node counted CRC errors that are neither known to be passed on by the switch, nor to be this link's.
bool hasUnplacedErrors(const Trial& trial);
std::string unplacedErrorsText(const CaseRecord& record);

/// Why the conclusion may rest on another link's CRC errors. Empty where it can't.
std::string cutThroughDoubt(const CaseRecord& record, const Symptoms& symptoms, const Conclusion& conclusion);

namespace rules {

std::optional<Move> askToReadSwitch(const Situation& now);
std::optional<Move> waitForSwitch(const Situation& now);
/// Even without test traffic, a quiet trial doesn't end before the switch has had its say.
std::optional<Move> waitForSwitchsCounts(const Situation& now);
std::optional<Move> giveUpOnUnplacedErrors(const Situation& now);

} // namespace rules
} // namespace lt
