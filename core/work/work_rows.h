#pragma once

// The work list as it is shown: each link joined with its case. Pure.

#include "work/work_list.h"

namespace lt::work {

/// The most urgent first.
enum class Standing {
    NeedsHands, ///< A step, or a question.
    Stopped,    ///< By a failure.
    Concluded,  ///< Its verdict hasn't been looked at.
    WatchDue,
    Unsolved, ///< Its verdict is inconclusive, so the link may still be bad.
    Paused,   ///< Open, and not connected.
    ToStart,
    Testing,
    OnWatch,
    Finished
};

std::string standingText(Standing standing);

/// A case that this window has open.
struct LiveCase {
    records::CaseSummary summary;
    Standing standing = Standing::Testing;
    std::string due;
    Instant since; ///< When it began to wait for a person.
};

/// How a case stands that is not connected.
LiveCase caseAtRest(const records::CaseSummary& summary, Instant now);

struct Row {
    Item item; ///< Made up from its case where it isn't listed.
    std::optional<records::CaseSummary> summary;
    bool live = false;
    Standing standing = Standing::ToStart;
    std::string due;
    Instant since;
    bool listed = true;

    const std::vector<Endpoint>& ends() const;
    const Places& places() const;
    /// "node02 mlx5_0 port 1".
    std::string nearText() const;
    std::string farText() const;
    std::string owner() const;
    /// Sorts by rack, and in each from the top down. Links of unknown place come last.
    std::string walkingKey() const;
};

/// Those that rowsOf() can have a use for. Practice cases are not among them.
std::vector<records::CaseSummary> casesFor(const WorkList& list,
                                           const std::vector<records::CaseSummary>& all);

/// A row for each item, and for each other case that is live or unfinished, in walking order.
std::vector<Row> rowsOf(const WorkList& list, const std::vector<records::CaseSummary>& stored,
                        const std::vector<LiveCase>& live, Instant now);

/// Their items' keys.
std::set<std::string> finishedAmong(const std::vector<Row>& rows);

/// The live case that has waited longest for a person; null where none does.
const Row* nextForHands(const std::vector<Row>& rows);

} // namespace lt::work
