#pragma once

#include "diagnosis/trial_fit.h"
#include "link/fec_counts.h"

namespace lt {

/// What a link is held to.
struct Standard {
    Fabric fabric = Fabric::InfiniBand;
    std::optional<LinkRate> rate; ///< Below this, the link is degraded.
    std::optional<double> correctedBitErrorRate;
    MarginLimit margin;

    bool operator==(const Standard&) const = default;
};

/// What was wrong in an interval.
struct Assessment {
    /// Uncorrected errors; nothing where none were seen and none could have been.
    PerEnd<std::optional<std::uint64_t>> errors;
    PerEnd<std::uint64_t> correctedOverLimit; ///< The corrected bits beyond what the limit allows.
    std::uint64_t drops = 0;                  ///< Among the errors. Both ends count the same ones.
    bool down = false;
    bool degraded = false; ///< Narrower or slower than it should be.

    /// Errors, and bits corrected over the limit.
    std::uint64_t faultsAt(End end) const { return errors[end].value_or(0) + correctedOverLimit[end]; }
    bool errored() const { return faultsAt(End::Near) > 0 || faultsAt(End::Far) > 0 || down || degraded; }
};

/// The one definition of "errored", for the plots, the verdict, acceptance, the survey and the report.
Assessment assess(const Interval& interval, const Standard& standard);

/// What has been wrong with the link so far.
struct Symptoms {
    bool wentDown = false;
    bool degraded = false;
    /// For each counter, the seconds in which it showed errors, as far as that is known.
    PerEnd<Rises> erroredSeconds;

    bool errs(End end) const { return erroredSeconds[end] != Rises(); }
    bool any() const { return wentDown || degraded || errs(End::Near) || errs(End::Far); }
    /// The counter that shows the fault best at an end that errs.
    std::string_view leadingCounter(End end) const;
};

/// Decides what each interval of a trial is evidence of. One without errors is quiet only if the fault, as it
/// has shown so far, could have been seen in it.
class Judge {
public:
    /// With `blindSpot`, something can't be measured and won't be. Until a symptom shows, what can be
    /// measured then passes as quiet, which is enough to look for a fault but not to clear the link.
    explicit Judge(const Standard& standard, bool blindSpot = false)
        : m_standard(standard), m_blindSpot(blindSpot)
    {
    }

    Evidence weigh(const Interval& interval);
    const Symptoms& symptoms() const { return m_symptoms; }

private:
    void noteErrors(const Interval& interval, const Assessment& found, End end);
    bool couldShowErrors(const Interval& interval, End end);
    bool trafficIsEnough(const Interval& interval, End end, double packetsASecond);

    Standard m_standard;
    bool m_blindSpot;
    Symptoms m_symptoms;
    struct Traffic {
        double packetsWhileErring = 0;
        double secondsErring = 0;
        double credit = 0;
    };
    PerEnd<Traffic> m_traffic;
};

} // namespace lt
