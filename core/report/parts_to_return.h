#pragma once

#include "report/paperwork.h"
#include "report/report.h"

namespace lt {

/// The request for a part found faulty. For a port, what goes back is its switch or line card.
PartToReturn partToReturn(const CaseRecord& record, Part part);

/// What a field says while nothing is typed in it: what the device reports, or the whole case's value.
std::string presetOf(const CaseRecord& record, const PaperworkField& field);

/// The references as filled in, on a part's request or, with no part, for the whole case.
std::vector<ReportField> referencesOf(const CaseRecord& record, std::optional<Part> part);

} // namespace lt
