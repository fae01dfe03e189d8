#pragma once

#include "wizard/case_session.h"
#include "wizard/practice_setup.h"

namespace lt {

/// A practice rack under a wizard: its clock, and a person's hands on it.
class PracticeBench {
public:
    PracticeBench(PracticeSetup setup, CaseSession& session) : m_setup(std::move(setup)), m_session(session)
    {
    }

    const CaseSession& session() const { return m_session; }
    const Scenario& scenario() const { return m_setup.scenario(); }

    void connect();
    /// Ticks the wizard. While that waits for the link, `passed` counts speed() times.
    void tick(Milliseconds passed);
    int speed() const { return m_speed; }
    void setSpeed(int speed) { m_speed = speed; }

    const SimulatedLink& link() const { return m_setup.rack()->link(); }
    /// The link, to pull, swap or plug.
    SimulatedLink& handleLink();
    void toggleWrongCable() { m_setup.rack()->link().setWrongCableOut(!link().wrongCableOut()); }
    /// Whether the link was handled since the step was asked.
    bool handled() const { return m_handledInStep == m_session.record().steps.size(); }
    void perform(const Step& step) { m_setup.perform(step); }
    /// Does the step, gives the wizard the time to see it, and says Done.
    void performAndAnswer();

private:
    void performStep();
    void passTime(Milliseconds time);

    PracticeSetup m_setup;
    CaseSession& m_session;
    int m_speed = 10;
    std::size_t m_handledInStep = 0;
};

} // namespace lt
