#pragma once

#include "diagnosis/truths.h"

#include <functional>

namespace lt {

/// What a soak up to one horizon is expected to bring. It ends at its first error.
struct Prospect {
    double seconds = 0;   ///< Its expected length.
    double remaining = 0; ///< The expected value of the measure afterwards.
};

/// A measure of what is still open, such as doubt or risk, that scales with the truths' weight.
using Openness = std::function<double(const Truths&)>;

/// What a soak would bring after `action`, or with none, in the present stretch.
std::array<Prospect, horizons.size()> forecast(const FaultModel& model, const Premises& premises,
                                               const TrialLog& log, const Belief& belief,
                                               const std::optional<Action>& action, const Openness& openness);

} // namespace lt
