#pragma once

#include "diagnosis/margin_fit.h"
#include "diagnosis/verdict.h"

namespace lt {

/// One fault within a hypothesis.
struct Fault {
    std::optional<Unit> unit;   ///< Nothing: a bad contact.
    bool active = false;        ///< The unit is fitted now, or the contact is not yet cured.
    QuietCurve goingOn{};       ///< If the present stretch goes on. Only where active.
    QuietCurve afterHandling{}; ///< If it is active after the next handling.
    MarginSuspect margin;
    ByDropRate dropRates{}; ///< The chance of each.
    double hidden = 0;      ///< The chance that it shows no errors between its drops.
};

/// A set of faults that accounts for every trial. With none, the link is healthy.
struct Hypothesis {
    double probability = 0;
    std::vector<Fault> faults;
};

/// The posterior over hypotheses with up to three faults, bad spares included.
struct Belief {
    std::vector<Hypothesis> hypotheses;
    QuietCurve unknownFault{}; ///< Of a spare that was never fitted, should it be bad.
    MarginFit margin;

    double chanceBad(Unit unit) const;
    /// That the link, as it is fitted now, has a fault.
    double chanceActive() const;
    /// That the last swap of this part was not made, where that matters. `fitted` is what the steps say.
    double chanceNotSwapped(Part part, const Setup& fitted) const;
    /// That a fault is or was there which shows no errors between its drops.
    double chanceHidden() const;
    Suspicion suspicion() const;
};

/// The most stretches that a history may have.
inline constexpr std::size_t mostStretches = 64;

Belief weigh(const FaultModel& model, const Premises& premises, const TrialLog& log);

} // namespace lt
