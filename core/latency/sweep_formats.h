#pragma once

#include "latency/sweep_result.h"

namespace lt {

/// One line of JSON, with times in microseconds. docs/latency.md lists the keys.
std::string sweepJson(const SweepResult& result);

/// For a terminal: the table, a histogram, the outliers' causes and the payload check.
std::string sweepText(const SweepResult& result);

} // namespace lt
