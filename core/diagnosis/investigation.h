#pragma once

#include "diagnosis/planner.h"

#include <memory>

namespace lt {

/// What a step is expected to tell.
struct Gain {
    double share = 0;   ///< Of the doubt that there is now.
    double seconds = 0; ///< Hands-on, and the soak after it.
};

/// The reasoning of one case: tell it what was done and seen, and ask what comes next.
/// It has no clock and does no I/O, so the same history always gives the same advice.
class Investigation {
public:
    explicit Investigation(Premises premises);

    /// Those of the fault's behaviour stay as they were: the healthy error rate, the settings and the
    /// history.
    void setPremises(const Premises& premises);

    /// The link was handled, and `setup` is fitted now, which may differ from what was asked.
    void handled(const Action& action, const Setup& setup, double seconds, EnumMap<Part, bool> stated = {});
    /// The action was asked for and done as asked, in its usual time.
    void handled(const Action& action, Basis basis = Basis::Observed);
    /// The technician can't do this, so it isn't asked again.
    void ruleOut(const Action& action);
    /// The technician can do this only later.
    void postpone(const Action& action);
    /// The link can't be compared with this spare fitted, as when it doesn't come up.
    void setAside(Unit spare);

    void observe(Evidence second);
    /// Where only the total of several seconds is known.
    void observeTotal(int seconds, std::uint64_t errors);
    /// What error correction did at one end, in seconds that are observed too.
    void observeMargin(End end, const FecCounts& counts);
    /// More time on watch. `errors` are those besides the drops, where they are known.
    void observeWatch(const DropCount& count, std::optional<std::uint64_t> errors = {});
    /// Nobody can come back, so no watch is asked for again.
    void ruleOutLeaving();

    Advice advise() const;
    Conclusion conclusionSoFar() const;
    /// Whether only the lack of time ends the case.
    bool outOfTime() const;
    /// How much longer the soak lasts if no error comes; 0 where no soak is advised.
    int secondsOfSoakLeft() const;
    Gain gainOf(const Action& action) const;

    const Belief& belief() const;
    const Premises& premises() const { return m_premises; }
    const TrialLog& log() const { return m_log; }

private:
    void forget();

    Premises m_premises;
    std::shared_ptr<const FaultModel> m_model;
    TrialLog m_log;
    mutable std::optional<Belief> m_belief; ///< Weighed when first asked for.
    mutable std::optional<Advice> m_advice;
};

} // namespace lt
