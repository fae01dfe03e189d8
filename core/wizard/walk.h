#pragma once

#include "records/condemned.h"
#include "safety/concerns.h"
#include "wizard/reasoning.h"
#include "wizard/recorder.h"

namespace lt {

/// Leads an open case from step to trial to step, up to its verdict. All that it knows is in the
/// record, so a new Walk on a reopened case goes on where the last one stopped.
class Walk {
public:
    /// With `advanceByItself`, a step that the link shows to be done needs no answer.
    Walk(Recorder& recorder, const records::Blacklist& blacklist, bool advanceByItself);

    /// Call after each batch of news.
    void advance();

    void answer(bool done);
    void enter(const std::string& text);
    /// Issues the verdict so far, or ends an acceptance soak.
    void stop();
    /// After the verdict: watch the link as it was left.
    void startAcceptance(Seconds length);
    bool accepting() const { return m_acceptance.has_value(); }

    /// The link could carry test traffic, and none has come since the last step.
    bool awaitsTraffic() const;

    /// The link has been quiet for long enough to ask whether software is at fault.
    bool readyForDataCheck() const;

    /// The walk waits for the answer to inspectionRequest().
    bool wantsInspection() const { return m_wantsInspection; }
    const Reasoning& reasoning() const { return m_reasoning; }
    /// Of the open trial, if no error comes; by phone, until the next reading.
    Seconds soakLeft() const;

private:
    const CaseRecord& record() const { return m_recorder.record(); }
    /// Adds an event that changes the course of the case.
    void decide(decltype(Event::what) what);
    void reconsider();
    void notice(std::string id, std::string text);
    void ask(Step step);

    void watchPendingStep();
    void runTrial();
    void runAcceptance();
    void prepareAcceptance();
    void endAcceptance();
    void prepareTrial();

    void advanceByPhone();
    bool followUnlessSoak();
    void prepareTrialByPhone();
    void startTrialByPhone(PortState state);
    void recordLinkNotUp();
    void runTrialByPhone();
    void enterReading(const std::string& text);

    Seconds waitedSinceStep() const;
    bool isSafe(Act act);
    bool otherLinksAreBack();
    void noteMissingAlarm();
    bool routesAreMapped();
    bool linkIsReady();
    bool linkWasUnplugged();
    bool cablingIsAsBelieved();
    void correctPort();
    void correctParts();
    bool partsAreAsBelieved();
    void noteOptics();
    bool spareIsTrusted();
    bool linkIsComparable();
    bool askToClearStuckCounter();

    void follow(const Advice& advice);
    /// `request` is the helpdesk's message that led to it, or null.
    void askFor(const Action& action, const Message* request = nullptr);
    void askAsRequested(const Message& message);

    void startTrial(bool acceptance = false);
    void endTrial();
    void giveUpOnTrial(const std::string& why, std::optional<Unit> setAside);
    void conclude(const Conclusion& conclusion, const std::string& obstacle = {});

    Recorder& m_recorder;
    const records::Blacklist& m_blacklist;
    bool m_advanceByItself;
    Instant m_startedAt;
    Instant m_heldUntil{}; ///< The last moment at which something unsafe stood in the way.
    Reasoning m_reasoning;
    std::optional<Seconds> m_acceptance;
    std::size_t m_sightingsBeforeAcceptance = 0;
    std::optional<Instant> m_readingDue; ///< By phone.
    bool m_wantsInspection = false;
    int m_secondsAdvisedOn = -1;
    bool m_verdictWaits = false; ///< For the data check.
    mutable std::optional<std::pair<int, Seconds>>
        m_soakLeft; ///< Errored seconds so far, and the quiet ones needed then.
};

} // namespace lt
