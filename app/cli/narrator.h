#pragma once

#include "wizard/case_session.h"

namespace lt::cli {

/// Tells a case on standard output as it unfolds, to a person or as JSON lines.
class Narrator {
public:
    /// What the record holds already isn't told again, except for the link and a pending step.
    Narrator(const CaseSession& session, bool json);

    void say(std::string_view kind, const std::string& text, const std::string& id = {});
    /// Everything new, up to and including a step that waits for its answer.
    void catchUp();
    /// The same for a case that another program leads: its steps wait for no answer here.
    void lookOn();
    void promptAgain();
    /// The next catchUp() tells the step that waits, also if it was told before.
    void askAgain() { m_stepTold = 0; }
    void sayLines(const std::string& lines);
    void tellVerdict();
    /// How a case on watch stands.
    void tellWatch();

    /// The first failure to write.
    const Result<>& status() const { return m_status; }

private:
    void print(const std::string& line);
    void tellLink();
    void tellHistory();
    void tellCloseOut();
    void tellFindings();
    void tellTrials();
    void tellMessage(const Message& message);
    void tellMessages();

    const CaseSession& m_session;
    bool m_json;
    Result<> m_status;
    std::string m_activity;
    std::string m_portAlarm;
    bool m_toldLink = false;
    bool m_toldHistory = false;
    std::size_t m_findingsTold;
    std::size_t m_trialsEnded;
    std::optional<int> m_secondsTold; ///< Of the open trial.
    int m_stepTold = 0;
    std::size_t m_stepsEnded;
    std::size_t m_messagesTold;
    std::string m_requestTold;          ///< The id of the open one.
    std::size_t m_requestsAnswered = 0; ///< Messages up to the first that waits for an answer.
};

} // namespace lt::cli
