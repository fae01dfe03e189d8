#pragma once

#include "casefile/case_record.h"

namespace lt {

/// What a watch has shown, as a phrase: "the link dropped 3 times in 14 h".
std::string watchResultText(const Trial& watch);

/// How a case that is on watch stands, in whole sentences: until when, or why it needs hands.
std::string watchStateText(const CaseRecord& record);

/// A sentence for each account of the link's history.
std::vector<std::string> historyText(const CaseRecord& record);

} // namespace lt
