#pragma once

#include "wizard/practice_session.h"
#include "wizard/wizard.h"

namespace lt {

/// A practice rack under a wizard: its clock, and a person's hands on it.
class PracticeBench {
public:
    PracticeBench(PracticeSession session, Wizard& wizard) : m_session(std::move(session)), m_wizard(wizard)
    {
    }

    const Wizard& wizard() const { return m_wizard; }
    const Scenario& scenario() const { return m_session.scenario(); }

    void connect();
    /// Ticks the wizard. While that waits for the link, `passed` counts speed() times.
    void tick(Milliseconds passed);
    int speed() const { return m_speed; }
    void setSpeed(int speed) { m_speed = speed; }

    const SimulatedLink& link() const { return m_session.rack()->link(); }
    /// The link, to pull, swap or plug.
    SimulatedLink& handleLink();
    void toggleWrongCable() { m_session.rack()->link().setWrongCableOut(!link().wrongCableOut()); }
    /// Whether the link was handled since the step was asked.
    bool handled() const { return m_handledInStep == m_wizard.record().steps.size(); }
    /// Does the step, gives the wizard the time to see it, and says Done.
    void performAndAnswer();

private:
    void performStep();
    void passTime(Milliseconds time);

    PracticeSession m_session;
    Wizard& m_wizard;
    int m_speed = 10;
    std::size_t m_handledInStep = 0;
};

} // namespace lt
