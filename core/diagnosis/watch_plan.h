#pragma once

#include "diagnosis/belief.h"

namespace lt {

/// What to do about a fault that only days on watch can show: the changes of this visit, and then the watch.
struct WatchPlan {
    std::vector<Action> changes;
    int hours = 0;
};

/// The plan that costs least in visits, days, drops and risk. Nothing where no watch is worth that. `choices`
/// are the actions that are possible now.
std::optional<WatchPlan> planWatch(const Premises& premises, const TrialLog& log, const Belief& belief,
                                   const std::vector<Action>& choices);

/// The hours on watch that are still owed before the link, as it is fitted, may be called well.
int watchHoursOwed(const Premises& premises, const TrialLog& log);

} // namespace lt
