#pragma once

#include "base/json.h"
#include "casefile/case_record.h"
#include "report/masker.h"

namespace lt {

/// A line of the journal. Those of readings are nearly all of it and hold no names, so they stay unparsed.
struct JournalLine {
    std::string text;
    json::Value object;

    bool is(std::string_view tag) const { return object.is_object() && object.value("event", "") == tag; }
};

/// Puts aliases in place of the site's names and addresses. `record` is what the lines replay to.
std::vector<Alias> maskLines(std::vector<JournalLine>& lines, const CaseRecord& record);

} // namespace lt
