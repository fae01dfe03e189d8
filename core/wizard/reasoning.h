#pragma once

#include "casefile/trial_results.h"
#include "diagnosis/clues.h"
#include "diagnosis/investigation.h"
#include "diagnosis/other_causes.h"

namespace lt {

/// The diagnosis of a case, replayed from its record.
class Reasoning {
public:
    /// See withStatedFarEnd for `quietUntilTold`.
    explicit Reasoning(const CaseRecord& record, bool quietUntilTold = true);

    /// Takes in the seconds that the open trial has gained. After any other change, replay anew.
    void catchUp(const CaseRecord& record);

    /// What the last trial has shown, second by second.
    struct Count {
        int errored = 0;
        int quiet = 0;
        int unknownInARow = 0; ///< By phone: rounds, not seconds.
    };

    const Investigation& investigation() const { return m_investigation; }
    const Symptoms& symptoms() const { return m_judge.symptoms(); }
    /// Those of the trials before the open one.
    const Symptoms& earlierSymptoms() const { return m_earlierSymptoms; }
    const Count& lastTrial() const { return m_count; }
    const Clues& clues() const { return m_prelude.clues; }
    const std::vector<OtherCause>& otherCauses() const { return m_prelude.otherCauses; }
    /// What the traffic and the data check showed besides, in whole sentences.
    std::vector<std::string> remarks(const CaseRecord& record) const
    {
        return m_prelude.seen.remarks(record.dataCheck);
    }
    /// Why a quiet link wouldn't prove healthy; empty where it would.
    const std::string& blindSpot() const { return m_prelude.blindSpot; }

private:
    /// What must be known before the seconds can be weighed.
    struct Prelude {
        explicit Prelude(const CaseRecord& record);
        void takeTraffic(const CaseRecord& record);

        std::string blindSpot;
        Judge::Standard standard;
        OtherCauses seen;
        std::size_t trafficTaken = 0; ///< Of the record's latency.
        std::vector<OtherCause> otherCauses;
        Clues clues;
        Premises premises;
    };

    void replayStep(const StepRecord& step);
    void replayTrial(const CaseRecord& record, const Trial& trial);
    void takeSeconds(const CaseRecord& record, const Trial& trial);
    void takeRounds(const CaseRecord& record, const Trial& trial);
    void noteSetup(const Setup& setup);

    bool m_quietUntilTold;
    Prelude m_prelude;
    Judge m_judge;
    Investigation m_investigation;
    Symptoms m_earlierSymptoms;
    Count m_count;
    Instant m_weighedUntil{};
    std::vector<Action> m_missed; ///< Said to be done, but found otherwise.
};

/// A physical counter that is full, and so hides errors that matter to the case.
struct StuckCounter {
    End end = End::Near;
    std::string name;
};
std::optional<StuckCounter> stuckCounter(const CaseRecord& record, const Symptoms& symptoms);

} // namespace lt
