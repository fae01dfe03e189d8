#pragma once

#include "base/result.h"

#include <vector>

namespace lt::records {

struct CsvRow {
    int line = 0; ///< Where it starts, from 1.
    std::vector<std::string> cells;
};

/// The rows of UTF-8 text as RFC 4180 has them, but with any line ending, and blanks around quotes.
/// The problem's cause is a phrase.
Result<std::vector<CsvRow>> csvRows(std::string_view text, char separator);

} // namespace lt::records
