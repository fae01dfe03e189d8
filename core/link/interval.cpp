#include "link/interval.h"

#include <algorithm>
#include <limits>

namespace lt {
namespace {

/// No node's numbers can make a sum wrap.
std::uint64_t cappedSum(std::uint64_t a, std::uint64_t b)
{
    return a + std::min(b, std::numeric_limits<std::uint64_t>::max() - a);
}

} // namespace

Rises::Rises(std::initializer_list<Entry> rises)
{
    for (const auto& [name, rise] : rises)
        add(name, rise);
}

void Rises::add(std::string_view counterName, std::uint64_t rise)
{
    const auto place = std::ranges::lower_bound(m_entries, counterName, {}, &Entry::first);
    if (place != m_entries.end() && place->first == counterName)
        place->second = cappedSum(place->second, rise);
    else if (const CounterInfo* info = counterNamed(counterName); info && rise > 0)
        m_entries.emplace(place, info->name, rise);
}

void Rises::add(const Rises& more)
{
    for (const auto& [name, rise] : more)
        add(name, rise);
}

std::uint64_t Rises::of(std::string_view counterName) const
{
    const auto found = std::ranges::find(m_entries, counterName, &Entry::first);
    return found == m_entries.end() ? 0 : found->second;
}

std::uint64_t Rises::of(Trouble trouble) const
{
    std::uint64_t sum = 0;
    for (const auto& [name, rise] : m_entries)
        if (counterNamed(name)->trouble == trouble)
            sum = cappedSum(sum, rise);
    return sum;
}

bool EndChange::knows(std::string_view counterName) const
{
    return read && std::ranges::count(unknown, counterName) == 0;
}

std::optional<std::uint64_t> EndChange::errors() const
{
    const auto seen = rises.of(Trouble::Physical);
    return seen > 0 || complete() ? std::optional(seen) : std::nullopt;
}

EndChange between(const Observation& before, const Observation& after)
{
    // A switch tells no boot, so only its packets show that all its counters began again.
    const auto packetsOf = [](const Observation& seen) {
        const auto packets = seen.readings.find(counter::packetsIn);
        return packets == seen.readings.end() ? std::nullopt : packets->second.value;
    };
    const bool continuous =
        before.origin == after.origin && (!packetsOf(after) || packetsOf(after) >= packetsOf(before));
    EndChange change{.stated = after.basis == Basis::Stated};
    for (const auto& [name, reading] : after.readings) {
        const auto earlier = before.readings.find(name);
        if (earlier == before.readings.end())
            continue;
        const Rise rise = continuous ? riseBetween(earlier->second, reading) : Rise{};
        change.rises.add(name, rise.atLeast);
        if (isPhysical(name) && rise.exact)
            change.read = true;
        else if (isPhysical(name))
            change.unknown.push_back(name);
    }
    return change;
}

} // namespace lt
