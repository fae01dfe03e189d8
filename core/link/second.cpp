#include "link/second.h"

#include <algorithm>

namespace lt {

std::uint64_t EndSecond::rise(std::string_view counterName) const
{
    const auto found = rises.find(counterName);
    return found == rises.end() ? 0 : found->second;
}

std::uint64_t EndSecond::rise(Trouble trouble) const
{
    std::uint64_t sum = 0;
    for (const auto& [name, count] : rises)
        if (const auto* info = counterNamed(name); info && info->trouble == trouble)
            sum += count;
    return sum;
}

bool EndSecond::knows(std::string_view counterName) const
{
    return read && std::find(unknown.begin(), unknown.end(), counterName) == unknown.end();
}

std::optional<std::uint64_t> EndSecond::errors() const
{
    const auto seen = rise(Trouble::Physical);
    return seen > 0 || complete() ? std::optional(seen) : std::nullopt;
}

std::uint64_t Second::rise(Trouble trouble) const
{
    return ends[End::Near].rise(trouble) + ends[End::Far].rise(trouble);
}

} // namespace lt
