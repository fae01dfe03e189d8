#pragma once

#include "base/result.h"
#include "casefile/message.h"

namespace lt::cli {

// What the two sides of a shared case type, or send as JSON: docs/helpdesk.md.

/// A technician's line that answers no step.
struct Aside {
    enum class Kind { Accept, Decline, Note, Share };
    Kind kind = Kind::Note;
    std::string text;
};
/// Nothing for any other line.
std::optional<Aside> asideIn(std::string_view line, bool json);

/// A helpdesk's line.
Result<Message> messageOf(std::string_view line, bool json);

/// A progress line with the message's author, and the step that it asks for.
std::string messageProgressLine(const Message& message, const std::string& text);

} // namespace lt::cli
