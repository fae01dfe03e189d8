#pragma once

// How far a part's return has come. It is paperwork in the part's case, and stored nowhere else.

#include "base/result.h"
#include "casefile/case_record.h"

namespace lt::records {

enum class ReturnState { ToRequest, Requested, Shipped, Replaced, Rejected };
constexpr auto namesOf(ReturnState)
{
    return names("to_request", "requested", "shipped", "replaced", "rejected");
}

std::string returnStateText(ReturnState state);

using Paperwork = std::map<std::string, std::string>;

struct ReturnStatus {
    std::string rmaNumber;
    ReturnState state = ReturnState::ToRequest;
    std::string changedOn; ///< "2031-03-04", in UTC. Empty until a state is set.

    bool operator==(const ReturnStatus&) const = default;
};

/// A unit's own field, such as cable_ticket, or for an original part else the whole case's.
std::string paperworkOf(const Paperwork& paperwork, Unit unit, const std::string& field);

/// Until a state is set, a part with an RMA number counts as requested.
ReturnStatus returnStatusOf(const Paperwork& paperwork, Unit unit);

/// Nothing leaves that value as it is.
struct ReturnChange {
    std::optional<std::string> rmaNumber;
    std::optional<ReturnState> state;
};

/// The fields that make the change for some of a case's units. Empty where it changes nothing.
event::PaperworkSet paperworkFor(const CaseRecord& record, const std::vector<Unit>& units,
                                 const ReturnChange& change, Instant now);

/// Checks the states among fields that a person typed, and adds their dates. A state for the whole case
/// replaces those of its parts.
Result<event::PaperworkSet> withReturnStates(const CaseRecord& record, event::PaperworkSet typed,
                                             Instant now);

/// Whether a field only tracks a return, and is no business of the vendor's.
bool tracksReturn(std::string_view key);

} // namespace lt::records
