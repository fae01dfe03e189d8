#pragma once

#include "base/result.h"
#include "casefile/message.h"
#include "sharing/live_status.h"

// The small files of a shared folder, a line each. Whatever is read from one is untrusted.
namespace lt::sharing {

inline constexpr std::size_t longestMessage = 1000;
/// A case takes no more than these from its inbox.
inline constexpr std::size_t mostMessages = 1000;

/// `beat` changes with every writing, and so tells that the technician's program is still there.
std::string statusLine(const LiveStatus& status, std::uint64_t beat);
std::optional<LiveStatus> statusIn(std::string_view line);

/// The message on one line without control characters, or why it can't be sent.
Result<Message> tidied(Message message);

/// Neither id nor author is written: they are the file's name and owner.
std::string messageLine(const Message& message, const std::string& caseId);
/// Nothing for a line that is no tidy message to this case.
std::optional<Message> messageIn(std::string_view line, const std::string& caseId);

} // namespace lt::sharing
