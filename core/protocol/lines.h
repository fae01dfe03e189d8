#pragma once

#include "base/result.h"
#include "protocol/messages.h"

namespace lt::protocol {

inline constexpr std::size_t longestLine = std::size_t{512} * 1024;

/// Cuts a stream into lines of bounded length.
class LineSplitter {
public:
    /// The lines that `bytes` completes, without their line breaks.
    Result<std::vector<std::string>> feed(std::string_view bytes);

private:
    std::string m_partial;
};

/// Reads a probe's output. What a login prints before the hello is skipped. A failure is final.
class ReplyReader {
public:
    Result<std::vector<Reply>> feed(std::string_view bytes);
    bool greeted() const { return m_greeted; }

private:
    Result<> awaitHello(std::string_view line);

    LineSplitter m_lines;
    std::size_t m_skipped = 0;
    bool m_greeted = false;
};

} // namespace lt::protocol
