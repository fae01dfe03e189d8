#pragma once

#include "diagnosis/judge.h"
#include "diagnosis/trial_log.h"
#include "link/description.h"
#include "link/margin_grade.h"

namespace lt {

/// What the link showed before any swap, and how that shifts the suspicion. Clues only order the
/// search: no weight is strong enough to stand in for a trial.
struct Clues {
    PriorWeights weights;
    std::vector<std::string> sentences;
};

/// From light levels by lane, and from the directions that err in the baseline.
Clues cluesFrom(const LinkDescription& link, const Symptoms& baseline, const PerEnd<MarginGrade>& light = {});

} // namespace lt
