#include "protocol/lines.h"

#include "base/i18n.h"
#include "protocol/codec.h"

#include <utility>

namespace lt::protocol {

Result<std::vector<std::string>> LineSplitter::feed(std::string_view bytes)
{
    std::vector<std::string> lines;
    for (;;) {
        const auto end = bytes.find('\n');
        const auto piece = bytes.substr(0, end);
        if (m_partial.size() + piece.size() > longestLine)
            return failure(i18n("A line is longer than any message."),
                           i18n("Check that nothing else writes to the probe's channel."));
        m_partial += piece;
        if (end == std::string_view::npos)
            return lines;
        lines.push_back(std::exchange(m_partial, {}));
        bytes.remove_prefix(end + 1);
    }
}

Result<std::vector<Reply>> ReplyReader::feed(std::string_view bytes)
{
    const auto lines = m_lines.feed(bytes);
    if (!lines)
        return failure(lines.error());
    std::vector<Reply> replies;
    for (const auto& line : *lines) {
        if (!m_greeted) {
            if (const auto awaited = awaitHello(line); !awaited)
                return failure(awaited.error());
            continue;
        }
        auto reply = decodeReply(line);
        if (!reply)
            return failure(reply.error());
        if (auto& known = *reply)
            replies.push_back(std::move(*known));
    }
    return replies;
}

Result<> ReplyReader::awaitHello(std::string_view line)
{
    // A banner may lack its last line break.
    const auto start = line.rfind('{');
    const auto reply =
        decodeReply(start == std::string_view::npos ? "" : line.substr(start)).value_or(std::nullopt);
    if (const auto* hello = reply ? std::get_if<Hello>(&*reply) : nullptr) {
        if (hello->protocol != version)
            return failure(i18n("The probe speaks protocol %1, not %2.", hello->protocol, version),
                           i18n("Use the linktriage-probe that came with this program."));
        m_greeted = true;
        return {};
    }
    m_skipped += line.size() + 1;
    if (m_skipped > longestLine)
        return failure(i18n("The login prints text without end, and the probe never greets."),
                       i18n("Make the shell's start-up files quiet for commands run through ssh."));
    return {};
}

} // namespace lt::protocol
