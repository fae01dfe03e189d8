#pragma once

#include "casefile/case_record.h"

namespace lt {

/// A kind of part as this link has it: "cable" or "fibre", "switch port" or "peer's adapter".
std::string partNoun(const CaseRecord& record, Part part);

/// One unit, to use inside a sentence: "the original cable", "spare cable 1", "leaf1 port 5".
std::string unitText(const CaseRecord& record, Unit unit);

/// An end's short name for a legend or a column: "node02", "leaf1", or "far end" where unknown.
std::string endText(const CaseRecord& record, End end);

} // namespace lt
