#pragma once

#include "casefile/case_record.h"

class QPushButton;

namespace lt {

/// Opens a live table of both ends' counters, with what each means. `record` must outlive the button.
QPushButton* makeCountersButton(const CaseRecord& record);

} // namespace lt
