#pragma once

#include "records/condemned.h"
#include "wizard/claims.h"
#include "wizard/reasoning.h"

namespace lt {

/// An acceptance soak that has been asked for.
struct Acceptance {
    Seconds length{};
    std::size_t inspectionsBefore = 0;
    std::size_t trialsBefore = 0; ///< Those that had ended.
};

/// What the session knows and the record doesn't.
struct RackStatus {
    Instant now;
    Instant waitingSince; ///< Since contact was made, or the node's jobs ceased to stand in the way.
    bool inContact = false;
    Milliseconds steadyFor{};     ///< How long the link has been seen without a break, and unchanged.
    bool advanceByItself = false; ///< A step that is observed needs no answer.
    std::optional<Acceptance> acceptance;
    bool attended = true;                             ///< Somebody is there to take the next step.
    std::optional<std::vector<Observation>> counters; ///< Those of now, of each end that tells its drops.
    bool watchIsRead = false;                         ///< Since the connection was made, like the next.
    std::size_t inspectionsBefore = 0;
};

struct Situation {
    const CaseRecord& record;
    const Reasoning& reasoning; ///< Caught up with the record.
    const records::Blacklist& blacklist;
    const OtherCases& others;
    RackStatus rack;
};

namespace move {

struct Wait {
    enum class For { Readings, Jobs, DataCheck, Hands, OtherHands, OtherStock };
    For what = For::Readings;
    std::string text; ///< For the last two, which are about another case: a line of activity.
};

/// Asks a step, starts or ends a trial, or notes something.
struct Record {
    std::vector<EventKind> events;
};

struct ReadParts {};

/// Ends any open trial, and issues the verdict.
struct Conclude {
    Conclusion conclusion;
    std::string obstacle; ///< Why the case ends early, as a sentence; empty where it doesn't.
};

} // namespace move

using Move = std::variant<move::Wait, move::Record, move::ReadParts, move::Conclude>;

/// Pure, so a case that is reopened goes on where it stopped. Call it again after each Record.
Move nextMove(const Situation& now);

/// It adds to the record, and so must rest on the latest word of the other cases.
bool isDecision(const Move& move);

/// The answer to the pending step, with its basis.
event::Answered answerOf(const CaseRecord& record, bool done);

/// The link could carry test traffic, and none has come since the last step.
bool awaitsTraffic(const Situation& now);

/// Of the open trial, if no error comes. With a typed end: until the next reading.
Seconds soakLeft(const Situation& now);

} // namespace lt
