#pragma once

#include "base/result.h"
#include "casefile/events.h"

namespace lt::cli {

// The lines that diagnose --json and advise exchange with a script: docs/command-line.md.

std::string stepLine(const Step& step, const std::string& where = {});
std::string observeLine(int seconds);
std::string verdictLine(const Verdict& verdict);
std::string progressLine(std::string_view kind, const std::string& text, const std::string& id = {},
                         const std::string& command = {});

enum class Reply { Done, Cannot, Stop };
Result<Reply> parseReply(std::string_view line);
/// The text of an answer to `enter`; nothing for any other line.
std::optional<std::string> enteredText(std::string_view line);

/// The answer to `observe`. A second that couldn't be measured is null.
struct Observed {
    bool stop = false;
    std::vector<std::optional<std::uint64_t>> bySecond;
    std::optional<std::uint64_t> total;
    PerEnd<FecCounts> margin;
};
Result<Observed> parseObserved(std::string_view line, int seconds);

/// The answer to advise's `leave`.
struct Watched {
    Reply reply = Reply::Done;
    std::optional<std::uint64_t> drops; ///< Null where they couldn't be counted.
};
Result<Watched> parseWatched(std::string_view line);

/// The line that opens a case of advise.
struct Opening {
    Kit kit;
    Settings settings;
    std::string fec;
    std::optional<DropCount> history;
    bool canLeave = false;
    Basis swaps = Basis::Stated;
};
Result<Opening> parseOpening(std::string_view line);

} // namespace lt::cli
