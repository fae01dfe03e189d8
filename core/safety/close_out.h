#pragma once

#include "casefile/case_record.h"

namespace lt {

struct CloseOutItem {
    std::string id; ///< Stable, for scripts: "cabling".
    std::string text;
    std::string command; ///< To copy; may be empty.
};

/// What to know and do before leaving the rack. Empty unless there is a verdict, or the link is left on
/// watch.
std::vector<CloseOutItem> closeOutOf(const CaseRecord& record);

} // namespace lt
