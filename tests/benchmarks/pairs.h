#pragma once

#include "measuring.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <iterator>
#include <sstream>
#include <stdexcept>

namespace lt::test {

/// The words of the first line that starts with `first`.
inline std::vector<std::string> lineStarting(const std::string& text, const std::string& first)
{
    std::istringstream lines(text);
    for (std::string line; std::getline(lines, line);) {
        std::istringstream stream(line);
        std::vector<std::string> words(std::istream_iterator<std::string>(stream), {});
        if (!words.empty() && words.front() == first)
            return words;
    }
    throw std::runtime_error("no result in: " + text);
}

/// Runs the probe and its rival in turn, changing who goes first, and prints the spread of their ratio.
inline double medianRatio(int pairs, const char* rival, const char* unit, const std::function<double()>& ours,
                          const std::function<double()>& theirs)
{
    std::vector<double> own;
    std::vector<double> other;
    std::vector<double> ratios;
    for (int pair = 0; pair < pairs; ++pair) {
        if (pair % 2 == 0)
            own.push_back(ours());
        other.push_back(theirs());
        if (pair % 2 == 1)
            own.push_back(ours());
        ratios.push_back(own.back() / other.back());
        fmt::print("  probe {:8.2f} {}, {} {:8.2f} {}: {:.2f}\n", own.back(), unit, rival, other.back(), unit,
                   ratios.back());
        std::fflush(stdout);
    }
    // The ranks between which the true median lies 19 times in 20, whatever the distribution.
    std::ranges::sort(ratios);
    const auto low = static_cast<std::size_t>(std::max(0.0, pairs / 2.0 - 0.98 * std::sqrt(pairs) - 0.5));
    const auto fromEnd = [&](std::size_t rank) { return ratios[ratios.size() - 1 - rank]; };
    fmt::print("Medians: probe {:.2f} {}, {} {:.2f} {}. Half of the ratios are from {:.2f} to {:.2f}, and "
               "their median "
               "is from {:.2f} to {:.2f} with 95% confidence.\n",
               medianOf(own), unit, rival, medianOf(other), unit, ratios[ratios.size() / 4],
               fromEnd(ratios.size() / 4), ratios[low], fromEnd(low));
    return medianOf(ratios);
}

} // namespace lt::test
