#pragma once

#include "diagnosis/fault_model.h"

#include <cstdint>

namespace lt {

/// An interval as evidence. How many errors a second had is left out, since they come in bursts.
enum class Evidence { Unknown, Quiet, Errored };

/// How well a healthy link, and each behaviour of a fault, explains the seconds of one trial.
/// All likelihoods share one arbitrary scale.
class TrialFit {
public:
    /// A fault that was also there in the trial before may still be in the same spell.
    enum Start { Fresh, Carried };

    explicit TrialFit(const FaultModel& model);

    /// The empty trial that follows this one after `handlingSeconds`.
    TrialFit next(double handlingSeconds) const;

    void observe(Evidence evidence);
    /// Where only the total of several seconds is known. It takes no longer for days than for a minute.
    /// With `besidesDrops`, the link's drops in that time are weighed apart.
    void observeTotal(int seconds, std::uint64_t errors, bool besidesDrops = false);
    /// Weighs other evidence, in place of `earlier` where that is given.
    void weigh(const Fits& fits, const Fits* earlier = nullptr);

    double healthy() const { return m_healthy; }
    ByBehaviour faulty(Start start) const;

    /// For each behaviour, the chance of no error if this trial goes on.
    std::vector<QuietCurve> quietAhead(Start start) const;

private:
    struct Phase {
        double on = 0;
        double off = 0;
    };
    using Phases = std::vector<Phase>;

    void advance(Phases& phases, Evidence evidence) const;
    void rescale();

    const FaultModel* m_model;
    std::array<Phases, 2> m_phases; ///< By Start: the forward variables of a hidden Markov model.
    double m_healthy = 1;
    bool m_lastErrored = false;
};

} // namespace lt
