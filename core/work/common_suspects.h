#pragma once

#include "work/work_rows.h"

namespace lt::work {

/// One thing that would explain several links of the list.
struct CommonSuspect {
    std::vector<std::size_t> rows;
    std::string text; ///< Whole sentences, with what to do.
};

/// Of the unfinished links: a shared module, then drops in the same second, then a shared switch. The same
/// links are told once. Pure.
std::vector<CommonSuspect> commonSuspectsAmong(const std::vector<Row>& rows);

} // namespace lt::work
