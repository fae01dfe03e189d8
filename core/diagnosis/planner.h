#pragma once

#include "diagnosis/belief.h"

#include <variant>

namespace lt {

/// Watch the link as it is, and ask again after this many seconds at the latest.
struct Soak {
    int seconds = 1;
};

/// Leave the link on watch, as it is.
struct Leave {
    int hours = 0;
};

using Advice = std::variant<Soak, Action, Leave, Conclusion>;

/// The step that tells most for its time; once none is worth it, the changes and the watch that a hidden
/// fault needs; then the steps that leave the good parts fitted, and the conclusion.
Advice plan(const FaultModel& model, const Premises& premises, const TrialLog& log, const Belief& belief);

/// What can honestly be said now.
Conclusion conclude(const Premises& premises, const TrialLog& log, const Belief& belief);

} // namespace lt
