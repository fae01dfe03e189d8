#pragma once

#include "diagnosis/judge.h"

#include <span>

namespace lt {

/// The two ends of a link can be read at different times, as where one is typed. This puts such intervals
/// together into ones that don't overlap, in the order of time. A long interval without errors was quiet in
/// each of its parts. One with errors stays whole, since when they came is unknown.
std::vector<Interval> aligned(std::span<const Interval> intervals, const Standard& standard);

} // namespace lt
