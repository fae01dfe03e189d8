#pragma once

#include <algorithm>
#include <chrono>
#include <vector>

namespace lt::test {

double millisecondsFor(const auto& work)
{
    const auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
}

/// The value with that many per cent of them below it: 0 gives the least, and 100 the greatest.
inline double percentileOf(std::vector<double> values, std::size_t percent)
{
    std::sort(values.begin(), values.end());
    return values.at(std::min(values.size() * percent / 100, values.size() - 1));
}

inline double medianOf(const std::vector<double>& values)
{
    return percentileOf(values, 50);
}

} // namespace lt::test
