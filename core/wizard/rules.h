#pragma once

// What the rules behind nextMove share. A rule gives a move, or nothing where it has no say.

#include "safety/concerns.h"
#include "wizard/next_move.h"

namespace lt::rules {

using Rule = std::optional<Move> (*)(const Situation&);

/// That of the first rule that has one, or else a wait.
Move firstMove(const Situation& now, std::initializer_list<Rule> rules);

Move beforeTrial(const Situation& now);
Move inTrial(const Situation& now);
Move beforeAcceptance(const Situation& now);
Move inAcceptance(const Situation& now);
Move onWatch(const Situation& now);

/// Stores both ends' counters, once the technician has agreed to leave the link.
std::optional<Move> startWatch(const Situation& now);

/// Does what the reasoning advises, unless that is to soak.
std::optional<Move> followAdvice(const Situation& now);
std::optional<Move> askToClearStuckCounter(const Situation& now);

// These heed the other cases.
std::optional<Move> giveWayOnLink(const Situation& now);
std::optional<Move> voidIfDisturbed(const Situation& now);
std::optional<Move> waitForOtherHands(const Situation& now);
std::optional<Move> waitForStock(const Situation& now, Unit unit);
std::optional<Move> waitToDisturb(const Situation& now, const Step& step);
/// Names no part by elimination where other cases had the second cable that would rule out a bad spare.
move::Conclude concludeWithShare(const Situation& now, Conclusion conclusion);
/// Writes into the record which ports and spares they leave to this case.
std::optional<Move> takeStock(const Situation& now);
/// A sentence after a blank, for a port that the technician chooses. Empty where they hold none.
std::string portsOfOthersText(const Situation& now);
/// A sentence, where one of them took the link down after `since`. Otherwise empty.
std::string doubtFromOtherCases(const Situation& now, Instant since);

move::Record ask(const Situation& now, Step step);
/// Ends any open trial first.
move::Record endTrialAndAsk(const Situation& now, Step step);
/// Puts a warning before `events`, unless it was given since the last step.
move::Record warn(const Situation& now, std::string id, std::string text, move::Record events);
move::Conclude giveUp(const Situation& now, std::string why);

} // namespace lt::rules
