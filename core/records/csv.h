#pragma once

#include "base/result.h"

#include <functional>
#include <vector>

namespace lt::records {

struct CsvRow {
    int line = 0; ///< Where it starts, from 1.
    std::vector<std::string> cells;
};

/// Visits the rows of UTF-8 text as RFC 4180 has them, but with any line ending, and blanks around quotes.
/// It stops at the first problem, whose cause is a phrase.
Result<> forEachCsvRow(std::string_view text, char separator,
                       const std::function<Result<>(const CsvRow&)>& visit);

} // namespace lt::records
