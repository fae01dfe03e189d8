#pragma once

#include "diagnosis/drops.h"

#include <array>
#include <optional>
#include <vector>

namespace lt {

/// The soak lengths, in seconds, at which the planner looks ahead.
inline constexpr std::array horizons{1, 3, 8, 20, 50, 120, 300, 700};

/// The chance of no error up to each horizon.
using QuietCurve = std::array<double, horizons.size()>;

/// One way in which a fault can show: on and off at random, with errors in some of its seconds on.
struct Behaviour {
    double errored = 0; ///< The chance that a second has errors while the fault is on.
    double turnOff = 0; ///< The chance each second; 0 for a steady fault.
    double turnOn = 1;
    double prior = 0;
    /// Only for a hidden fault, which shows no errors between its drops: its place in dropRates.
    std::optional<std::size_t> dropRate;

    double shareOn() const { return turnOn / (turnOn + turnOff); }
    /// The chance of being on `seconds` after it was `on`, with nothing seen in between.
    double onAfter(double on, double seconds) const;
};

/// One value for each behaviour of a FaultModel.
using ByBehaviour = std::vector<double>;

/// How well a healthy link, and each behaviour, explains something.
struct Fits {
    double healthy = 1;
    ByBehaviour faulty;
};

/// What faults and healthy links look like, second by second and over days.
class FaultModel {
public:
    /// It has faults that only drop the link as far as `history` speaks for them.
    FaultModel(double healthyErrorsPerHour, double faintestErrorsPerMinute, double longestQuietSpellSeconds,
               const std::optional<DropCount>& history = {});

    /// Loudest first. The last shows only in the margin, and has no prior until that is poor.
    const std::vector<Behaviour>& behaviours() const { return m_behaviours; }

    /// The chance that a healthy link has errors in a second.
    double healthyErrored(bool afterErroredSecond) const;
    const QuietCurve& healthyQuiet() const { return m_healthyQuiet; }

    /// For a behaviour that is now on with chance `on`.
    QuietCurve quiet(std::size_t behaviour, double on) const;

    const Fits& ofHistory() const { return m_history; }
    Fits ofWatch(const DropCount& count) const;
    /// The chance of each drop rate, for a fault that has each behaviour with the given weight.
    ByDropRate dropRatesOf(const ByBehaviour& weights, double total) const;

    /// Handling can change how a fault shows, so each behaviour also gets a little of the others' fit.
    ByBehaviour withDrift(const ByBehaviour& exact) const;

private:
    double m_healthyErrored;
    ByDropRate m_loudDropRates{1}; ///< Of faults that show errors, given the history.
    Fits m_history;
    QuietCurve m_healthyQuiet{};
    std::vector<Behaviour> m_behaviours;
    std::vector<QuietCurve> m_quietIfOn;
    std::vector<QuietCurve> m_quietIfOff;
    std::vector<std::array<std::size_t, 2>> m_nextRates; ///< The same rhythm, a step fainter and louder.
};

} // namespace lt
