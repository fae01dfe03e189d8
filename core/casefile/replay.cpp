#include "casefile/replay.h"

#include "base/text.h"
#include "casefile/event_codec.h"

#include <algorithm>
#include <istream>
#include <memory>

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
    constexpr std::streamsize longestLine = 128 << 20;
    using Room = std::array<char, longestLine>;
    const std::unique_ptr<Room> room(new Room); // left unset, so that only what is used takes memory
    Replayed replayed;
    while (!replayed.bad && content.peek() != std::istream::traits_type::eof()) {
        const bool isFirst = ++replayed.lines == 1;
        const bool tooLong = !content.getline(room->data(), longestLine);
        const auto bytes = static_cast<std::size_t>(content.gcount());
        const std::string_view line(room->data(), bytes - (content.eof() ? 0 : 1));
        const bool mayBeACase = !isFirst || caseOpening.starts_with(line.substr(0, caseOpening.size()));
        if (content.eof() && mayBeACase && withoutTornLine(line).empty()) {
            replayed.tornLine = line;
            break;
        }
        if (tooLong)
            replayed.bad = {mayBeACase ? BadLine::Kind::Damaged : BadLine::Kind::NotACase,
                            i18n("it is too long")};
        else if (wanted == Lines::All || isFirst || !holdsLiveReading(line))
            replayed.bad = replayLine(replayed.record, line, isFirst);
        replayed.wholeBytes += bytes;
        replayed.lacksLineBreak = content.eof();
    }
    return replayed;
}

} // namespace lt
