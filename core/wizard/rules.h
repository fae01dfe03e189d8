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

move::Record ask(const Situation& now, Step step);
/// Ends any open trial first.
move::Record endTrialAndAsk(const Situation& now, Step step);
/// Puts a warning before `events`, unless it was given since the last step.
move::Record warn(const Situation& now, std::string id, std::string text, move::Record events);
move::Conclude giveUp(const Situation& now, std::string why);

} // namespace lt::rules
