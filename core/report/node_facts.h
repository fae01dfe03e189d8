#pragma once

#include "casefile/case_record.h"

namespace lt {

struct NodeFact {
    std::string name; ///< In English, for scripts: "Kernel version".
    std::string value;
};

/// What the node said of itself and its tools when its parts were first read.
std::vector<NodeFact> nodeFactsOf(const CaseRecord& record);

/// Empty where the node didn't say.
std::string nodeFact(const CaseRecord& record, std::string_view name);

} // namespace lt
