#pragma once

#include "casefile/step.h"

namespace lt {

/// A step that a helpdesk would like done. Confirm and Enter take their words from the message.
struct Request {
    StepKind kind = StepKind::Confirm;
    std::optional<Unit> unit; ///< For Fit.

    bool operator==(const Request&) const = default;
};

/// A note between the helpdesk and the technician, or a request for a step.
struct Message {
    std::string id;     ///< Keeps a message that is delivered twice from counting twice.
    std::string author; ///< The sender's account on the sharing host; empty for the technician.
    std::string text;
    std::optional<Request> request;

    bool operator==(const Message&) const = default;
};

} // namespace lt
