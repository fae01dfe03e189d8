#pragma once

#include "base/result.h"
#include "link/latency.h"

#include <QString>

#include <vector>

class QLineEdit;

// Lists of numbers in a field, parted by commas or spaces.
namespace lt {

/// None is negative or above `most`.
Result<std::vector<std::uint64_t>> wholeNumbersIn(const QLineEdit& field, std::uint64_t most,
                                                  const std::string& remedy);

/// In microseconds, as thresholdsIn() reads them.
QString thresholdsText(const std::vector<Nanoseconds>& thresholds);
Result<std::vector<Nanoseconds>> thresholdsIn(const QLineEdit& field);

} // namespace lt
