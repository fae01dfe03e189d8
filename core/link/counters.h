#pragma once

#include "base/names.h"

#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>

namespace lt {

/// What kind of trouble a counter or a finding points to. Only Physical can condemn a part.
enum class Trouble { Physical, Congestion, Configuration, Upstream, Host, Unknown };
constexpr auto namesOf(Trouble)
{
    return names("physical", "congestion", "configuration", "upstream", "host", "unknown");
}

struct CounterInfo {
    std::string_view name;          ///< As in InfiniBand's sysfs, whatever the source called it.
    std::optional<Trouble> trouble; ///< Nothing for counters that rise on a healthy link.
    int bits;                       ///< Its width in InfiniBand's PortCounters, otherwise 64.
    bool needsPackets;              ///< It can't move on an idle link.
    const char* meaningInEnglish;

    std::string_view meaning() const;
};

std::span<const CounterInfo> counterCatalogue();

/// Null for a name that the catalogue doesn't have.
const CounterInfo* counterNamed(std::string_view name);

bool isPhysical(std::string_view counterName);

namespace counter {
/// Packets received, under this name on every fabric.
inline constexpr std::string_view packetsIn = "port_rcv_packets";
/// Packets that the other end sent and this end never got, on a link with nothing in between.
inline constexpr std::string_view lostOnLink = "lost_packets";
/// The same on a path that may cross switches, where any of them may have dropped the packet.
inline constexpr std::string_view lostOnPath = "path_lost_packets";
/// Errors at a port that can't be read, as a person typed them.
inline constexpr std::string_view statedErrors = "stated_errors";
inline constexpr std::string_view linkDowned = "link_downed";
inline constexpr std::string_view correctedBits = "rx_corrected_bits";
} // namespace counter

/// A counter's raw value.
struct Reading {
    std::optional<std::uint64_t> value; ///< Nothing where the counter exists but can't be read now.
    int bits = 64;

    /// InfiniBand counters stick at their maximum.
    bool saturated() const;
    bool operator==(const Reading&) const = default;
};

using Readings = std::map<std::string, Reading, std::less<>>;

struct Rise {
    std::uint64_t atLeast = 0;
    bool exact = false; ///< False where the counter can't tell: then zero doesn't mean "no errors".

    bool operator==(const Rise&) const = default;
};

/// How far a counter rose. A counter that was unreadable, cleared or full gives no exact answer.
Rise riseBetween(const Reading& before, const Reading& after);

} // namespace lt
