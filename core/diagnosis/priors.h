#pragma once

#include "diagnosis/trial_log.h"

#include <span>

namespace lt {

/// The odds of each fault against a link with nothing wrong, before any trial. Where a link has
/// two original faults, their odds multiply with secondFaultFactor.
double faultOdds(const Premises& premises, Unit unit);
double contactOdds(const Premises& premises);
inline constexpr double secondFaultFactor = 0.019;

/// For a bad contact, the chance that it lasted through the handling that began each stretch.
/// Each of `next` adds one more handling.
std::vector<double> contactSurvival(const TrialLog& log, std::span<const Action> next = {});

/// The parts that look alike, so that a swap can be said to be done and not be made; and how often that is.
inline constexpr std::array partsThatSlip{Part::Cable, Part::HostModule, Part::SwitchModule};
inline constexpr double chanceOfSlip = 0.04;

} // namespace lt
