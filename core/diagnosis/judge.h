#pragma once

#include "diagnosis/trial_fit.h"
#include "link/second.h"

namespace lt {

/// What has been wrong with the link so far.
struct Symptoms {
    bool wentDown = false;
    bool degraded = false; ///< Narrower or slower than it should be.
    /// For each counter, the seconds in which it showed errors.
    PerEnd<std::map<std::string, int, std::less<>>> erroredSeconds;

    bool errs(End end) const { return !erroredSeconds[end].empty(); }
    bool any() const { return wentDown || degraded || errs(End::Near) || errs(End::Far); }
    /// The counter that shows the fault best at an end that errs.
    std::string_view leadingCounter(End end) const;
};

/// Decides what each second of a trial is evidence of. A second is quiet only if the fault, as it
/// has shown so far, could have been seen in it.
class Judge {
public:
    struct Standard {
        Fabric fabric = Fabric::InfiniBand;
        std::optional<LinkRate> rate; ///< Below this, the link is degraded.
        std::optional<double> correctedBitErrorRate;
        /// Something can't be measured and won't be. Until a symptom shows, what can be measured
        /// then passes as quiet, which is enough to look for a fault but not to clear the link.
        bool blindSpot = false;
    };

    explicit Judge(const Standard& standard) : m_standard(standard) {}

    Signal weigh(const Second& second);
    const Symptoms& symptoms() const { return m_symptoms; }

private:
    bool noteErrors(const Second& second, End end);
    bool couldShowErrors(const Second& second, End end);
    bool trafficIsEnough(const Second& second, End end, double packetsNeeded);

    Standard m_standard;
    Symptoms m_symptoms;
    struct Traffic {
        double packetsWhileErring = 0;
        int secondsErring = 0;
        double credit = 0;
    };
    PerEnd<Traffic> m_traffic;
};

} // namespace lt
