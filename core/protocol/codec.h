#pragma once

#include "base/result.h"
#include "protocol/messages.h"

namespace lt::protocol {

/// One line of JSON, with its line break.
std::string encode(const Request& request);
std::string encode(const Reply& reply);

// Decoding checks every range and size, makes text printable and drops counters that the catalogue
// doesn't have. A well-formed message of an unknown kind gives nothing.
Result<std::optional<Request>> decodeRequest(std::string_view line);
Result<std::optional<Reply>> decodeReply(std::string_view line);

} // namespace lt::protocol
