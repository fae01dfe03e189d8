#pragma once

#include "casefile/case_record.h"

namespace lt {

/// The last run of the tool with this id, or null.
inline const Timed<event::ToolRan>* lastRunOf(const CaseRecord& record, std::string_view id)
{
    for (auto each = record.tools.rbegin(); each != record.tools.rend(); ++each)
        if (each->value.id == id)
            return &*each;
    return nullptr;
}

} // namespace lt
