#pragma once

#include "wizard/reasoning.h"

namespace lt {

/// How the open trial comes out, if it ends now.
event::TrialEnded endingOf(const CaseRecord& record, const Reasoning& reasoning);

} // namespace lt
