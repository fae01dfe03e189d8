#pragma once

#include "records/returns.h"

namespace lt {

/// Saves the rows as an .xlsx workbook. Every cell is text, so 0012 keeps its zeros and nothing is a formula.
Result<> saveReturnsSheet(const std::vector<const records::ReturnRow*>& rows,
                          const std::filesystem::path& out);

} // namespace lt
