#pragma once

#include "casefile/case_record.h"
#include "report/journal_line.h"
#include "report/masker.h"

namespace lt {

/// Puts aliases in place of the site's names and addresses. `record` is what the lines replay to.
std::vector<Alias> maskLines(std::vector<JournalLine>& lines, const CaseRecord& record);

/// Teaches it the nodes and switches that a fabric tool's output names.
void learnFromOutput(Masker& masker, std::string_view text);

} // namespace lt
