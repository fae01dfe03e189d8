#pragma once

// Tool output that somebody pasted, explained: which port, which kind of trouble, what to do next.

#include "base/result.h"
#include "diagnosis/limits.h"
#include "formats/formats.h"

namespace lt::reading {

/// The most that is read at once.
inline constexpr std::size_t mostBytes = std::size_t{64} << 20;

struct Source {
    std::string name; ///< For messages: a file's name, or "the pasted text".
    std::string bytes;
};

/// What the kernel's log says of one port.
struct LoggedLink {
    std::uint64_t downs = 0;
    std::uint64_t flaps = 0; ///< Downs that ended with no start-up or unplugging to explain them.
    bool unplugged = false;  ///< At the end of the log.
    std::string moduleError;
};

/// All that the text says of one port.
struct Port {
    std::string name; ///< "leaf3 port 11".
    formats::PortReport latest;
    std::vector<formats::Tool> tools;
    int readings = 1; ///< The most that one tool has of any counter.
    /// From the first reading to the last. A counter without an entry is a total since an unknown time.
    std::map<std::string, Rise, std::less<>> deltas;
    bool copies = false;       ///< One text has the same reading again, as a quoted reply does.
    std::string earlierSerial; ///< The module's, where it has changed.
    std::optional<LoggedLink> log;
};

struct Finding {
    std::string id; ///< Stable, for scripts: "symbol-errors".
    Trouble trouble = Trouble::Unknown;
    std::string text; ///< Whole sentences, without the port's name.
    std::string advice;
    std::optional<std::size_t> port; ///< In Explanation::ports; nothing for latency.
};

struct Explanation {
    std::vector<formats::Tool> tools;
    std::vector<Port> ports;
    std::vector<formats::LatencyRow> latency;
    std::vector<formats::LinkEvent> events;
    std::vector<Finding> findings; ///< Physical ones first.
    std::vector<std::string> warnings;
};

/// Readings of one port are taken to be in the order of time. Fails where nothing is recognised, and
/// beyond `mostBytes`.
Result<Explanation> explain(const std::vector<Source>& sources, const Limits& limits);

Problem tooLarge(std::string_view sourceName);

/// For a person.
std::string explanationText(const Explanation& explanation);

/// One JSON object, as docs/reading.md describes it.
std::string explanationJson(const Explanation& explanation);

} // namespace lt::reading
