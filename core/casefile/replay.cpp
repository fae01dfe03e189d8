#include "casefile/replay.h"

#include "base/text.h"
#include "casefile/event_codec.h"

namespace lt {

std::string_view withoutTornLine(std::string_view content)
{
    const auto lastStart = content.rfind('\n') + 1;
    return lastStart == content.size() || decodeEvent(content.substr(lastStart))
               ? content
               : content.substr(0, lastStart);
}

std::optional<BadLine> replayLine(CaseRecord& record, std::string_view line, bool isFirst)
{
    using enum BadLine::Kind;
    if (!isFirst && trimmed(line).empty())
        return std::nullopt;
    const auto event = decodeEvent(line);
    if (!event && (!isFirst || line.starts_with(caseOpening)))
        return BadLine{Damaged, printable(event.error().cause)};
    const auto* opened = event && *event ? std::get_if<event::Opened>(&(*event)->what) : nullptr;
    if (isFirst && !opened)
        return BadLine{NotACase};
    if (!isFirst && opened)
        return BadLine{Damaged, i18n("a second case begins there")};
    if (opened && opened->format > caseFormat)
        return BadLine{.kind = LaterFormat, .format = opened->format};
    if (*event)
        record.apply(**event);
    return std::nullopt;
}

} // namespace lt
