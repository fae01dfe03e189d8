#include "casefile/replay.h"

#include "base/text.h"
#include "casefile/event_codec.h"

#include <algorithm>
#include <istream>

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

bool holdsLiveReading(std::string_view line)
{
    return std::ranges::any_of(
        names(R"({"event":"second",)", R"({"event":"latency",)", R"({"event":"counters",)"),
        [line](std::string_view start) { return line.starts_with(start); });
}

Replayed replay(std::istream& content, Lines wanted)
{
    Replayed replayed;
    // Another kind of file may have no line break at all.
    if (const int first = content.peek();
        first != '{' && first != 0xEF /* a byte order mark */ && !content.eof())
        return {.lines = 1, .bad = BadLine{BadLine::Kind::NotACase}};
    for (std::string line; !replayed.bad && std::getline(content, line);) {
        const bool isFirst = ++replayed.lines == 1;
        const bool mayBeACase = !isFirst || caseOpening.starts_with(line.substr(0, caseOpening.size()));
        if (content.eof() && mayBeACase && withoutTornLine(line).empty()) {
            replayed.tornLine = std::move(line);
            break;
        }
        if (wanted == Lines::All || isFirst || !holdsLiveReading(line))
            replayed.bad = replayLine(replayed.record, line, isFirst);
        replayed.lacksLineBreak = content.eof();
        replayed.wholeBytes += line.size() + (content.eof() ? 0 : 1);
    }
    return replayed;
}

} // namespace lt
