#pragma once

#include "casefile/case_record.h"

// Steps that a helpdesk or the technician asks for. They are answered in the order they came, and asked in
// that order too.
namespace lt {

namespace step_id {
inline constexpr std::string_view helpdesk = "helpdesk";
} // namespace step_id

/// The first request that waits for the technician, or null.
const Message* openRequest(const CaseRecord& record);

/// The first request that was accepted and isn't a step yet, or null.
const Message* dueRequest(const CaseRecord& record);

/// As a sentence; empty where the link has such a part.
std::string whyLinkLacks(Part part, const CaseRecord& record);

/// Why the request can't be a step now, as a sentence; empty where it can.
std::string obstacleTo(const Request& request, const CaseRecord& record);

/// The words of a request that is no physical step.
Step spokenStep(const Message& message);

std::string authorOf(const Message& message);

/// A step's reason, where a request led to it.
std::string reasonOfRequest(const Message& message);

} // namespace lt
