#pragma once

#include "casefile/case_record.h"

#include <iosfwd>

namespace lt {

/// How every case file starts.
inline constexpr std::string_view caseOpening = R"({"event":"opened")";

/// Why a line of a case file can't be taken.
struct BadLine {
    enum class Kind { NotACase, Damaged, LaterFormat };

    Kind kind = Kind::Damaged;
    std::string damage; ///< A phrase.
    int format = 0;     ///< The later one.
};

/// A case file's content without a last line that was cut short. One that lacks only its line break stays.
std::string_view withoutTornLine(std::string_view content);

/// Whether a line holds a live reading. Those are nearly all of a long case, and hold no text.
bool holdsLiveReading(std::string_view line);

/// Applies one line, given without its line break. A bad one leaves the record as it was.
std::optional<BadLine> replayLine(CaseRecord& record, std::string_view line, bool isFirst);

struct Replayed {
    CaseRecord record;
    int lines = 0;              ///< With the bad one.
    std::optional<BadLine> bad; ///< The record holds what came before it.
    std::size_t wholeBytes = 0;
    std::string tornLine;
    bool lacksLineBreak = false; ///< At the end of a whole last line.
};

enum class Lines { All, WithoutLiveReadings };

Replayed replay(std::istream& content, Lines wanted = Lines::All);

} // namespace lt
