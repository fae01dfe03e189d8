#pragma once

#include "base/clock.h"
#include "base/names.h"
#include "diagnosis/drops.h"

#include <optional>
#include <vector>

namespace lt {

/// One account of how often the link went down before the case.
struct DropAccount {
    enum class Source { Ticket, NearCounter, FarCounter, KernelLog };

    Source source = Source::Ticket;
    std::uint64_t drops = 0;
    std::optional<double> hours; ///< How far back it reaches, where that is known.
    std::uint64_t byReboots = 0; ///< These two are among the drops.
    std::uint64_t byOwnSteps = 0;
    std::vector<Instant> times; ///< Of the latest unexplained ones, where the source tells.
    std::string lastReason;     ///< What the port says of its last drop, in whole sentences.

    DropCount unexplained() const;
    bool operator==(const DropAccount&) const = default;
};

constexpr auto namesOf(DropAccount::Source)
{
    return names("ticket", "near_counter", "far_counter", "kernel_log");
}

/// At most one account of each source.
using DropHistory = std::vector<DropAccount>;

inline constexpr std::uint64_t mostReportedDrops = 1'000'000;
inline constexpr double mostReportedHours = 10 * 366 * 24;

/// The account that speaks most for a fault. Nothing where none does.
std::optional<DropAccount> worstAccount(const DropHistory& history);

/// "The ticket reports 6 drops in 12 h." `farEnd` is its name.
std::string accountText(const DropAccount& account, const std::string& nearEnd, const std::string& farEnd);

/// "36 h", "5 days".
std::string hoursText(double hours);

} // namespace lt
