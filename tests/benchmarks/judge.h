#pragma once

#include <fmt/core.h>

#include <string>

namespace lt::test {

enum class Bound { AtMost, AtLeast };

/// Prints a figure beside its target, and returns whether that is met.
inline bool judge(const std::string& what, double value, double target, Bound bound = Bound::AtMost)
{
    const bool met = bound == Bound::AtMost ? value <= target : value >= target;
    fmt::print("{}: {:.2f}, at {} {:.2f}: {}\n", what, value, bound == Bound::AtMost ? "most" : "least",
               target, met ? "met" : "MISSED");
    return met;
}

} // namespace lt::test
