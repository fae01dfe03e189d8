#include "survey/margins.h"

#include <algorithm>

namespace lt::survey {
namespace {

/// Few ports count their bits, but a link that is up receives them at its rate.
FecCounts countsWithBits(Rises rises, const LinkRate& rate, Seconds otherwise)
{
    constexpr double most = 1e19;
    const auto age = static_cast<double>(rises.of(counter::age));
    if (rises.of(counter::bitsIn) == 0) {
        const double bits = rate.bitsIn(age > 0 ? std::chrono::duration<double>(age / 1000) : otherwise);
        rises.add(counter::bitsIn, static_cast<std::uint64_t>(std::min(bits, most)));
    }
    return fecCountsIn(rises);
}

std::optional<EndMargin> gradeOf(const FecCounts& counts, const MarginLimit& limit, bool sinceClear)
{
    constexpr double most = 1e19;
    const auto rawRate = counts.rawRate();
    if (!rawRate)
        return std::nullopt;
    const auto tail = static_cast<std::uint64_t>(std::min(counts.tail(limit.repairable), most));
    return EndMargin{*rawRate, counts.hasHistogram() ? std::optional(tail) : std::nullopt, limit,
                     marginUse(counts, limit), sinceClear};
}

} // namespace

std::optional<EndMargin> marginOf(const Ledger::Port& port, Fabric fabric, const LinkRate& rate,
                                  Seconds seconds, const Limits& limits)
{
    const MarginLimit limit = limits.marginFor(fabric, port.margin.fec);
    Rises totals;
    for (const auto& [name, reading] : port.margin.counters)
        totals.add(name, reading.saturated() ? 0 : reading.value.value_or(0));
    const auto sinceClear = gradeOf(countsWithBits(totals, rate, {}), limit, true);

    // A port that counts its bits and shows no new ones gave the same reading twice.
    const bool stale = port.marginRises == Rises() && totals.of(counter::bitsIn) > 0;
    if (seconds == Seconds(0) || !port.marginRises || stale)
        return sinceClear;
    const auto meanwhile = gradeOf(countsWithBits(*port.marginRises, rate, seconds), limit, false);
    // The totals may be of a cable that has gone. But seconds are too few to judge a tail that still grows.
    const bool tailGrows = meanwhile && !meanwhile->use.poor() && meanwhile->tail > 0U;
    return tailGrows && sinceClear && sinceClear->use.tail > 1 ? sinceClear : meanwhile;
}

} // namespace lt::survey
