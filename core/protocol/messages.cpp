#include "protocol/messages.h"

#include <charconv>

namespace lt::protocol {

std::optional<GidBytes> parseGid(std::string_view text)
{
    GidBytes bytes{};
    if (text.size() != 39)
        return std::nullopt;
    for (std::size_t index = 0; index < bytes.size(); ++index) {
        const std::size_t at = index * 2 + index / 2;
        const char* end = text.data() + at + 2;
        const bool separated = index % 2 == 1 || index == 0 || text[at - 1] == ':';
        if (!separated || std::from_chars(text.data() + at, end, bytes[index], 16).ptr != end)
            return std::nullopt;
    }
    return bytes;
}

} // namespace lt::protocol
