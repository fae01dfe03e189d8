#pragma once

#include "records/csv.h"

#include <string_view>

namespace lt::records {

using RowVisitor = std::function<Result<>(const CsvRow&)>;
/// Visits a table's rows up to the first problem, as often as it is called.
using RowReader = std::function<Result<>(const RowVisitor&)>;

/// Stands for a date, an error, or a formula whose result wasn't saved.
inline constexpr std::string_view unreadableCell = "#VALUE!";

/// Visits the sheets of an .xlsx file that aren't hidden. A cell that is merged downwards is in each of its
/// rows. A problem's cause is a phrase.
Result<> forEachSheet(std::string_view bytes,
                      const std::function<Result<>(const std::string& name, const RowReader&)>& visit);

} // namespace lt::records
