#include "window/practice_bench.h"

#include <algorithm>

namespace lt {

void PracticeBench::connect()
{
    // A rack lists its ports only once, so each connection to a case under way takes a new one.
    if (!m_wizard.file().isNew())
        m_session = PracticeSession::resume(m_wizard.record()).value_or(m_session);
    m_wizard.connect(m_session.rack());
}

void PracticeBench::tick(Milliseconds passed)
{
    const Stage stage = m_wizard.stage();
    if (stage == Stage::Settling || stage == Stage::Soaking)
        passTime(passed * m_speed);
    else if (stage == Stage::Asking)
        passTime(passed); // faster would fill the plots with idle time
    else
        m_wizard.tick();
}

void PracticeBench::passTime(Milliseconds time)
{
    const Stage stage = m_wizard.stage();
    for (; time > Milliseconds(0) && m_wizard.stage() == stage; time -= Seconds(1)) {
        m_session.rack()->advance(std::min<Milliseconds>(time, Seconds(1)));
        m_wizard.tick();
    }
}

SimulatedLink& PracticeBench::handleLink()
{
    m_handledInStep = m_wizard.record().steps.size();
    return m_session.rack()->link();
}

void PracticeBench::performStep()
{
    if (const Step* step = m_wizard.record().pendingStep()) {
        m_session.perform(*step);
        handleLink().plug(); // all that a Confirm step can ask of the hands
    }
}

void PracticeBench::performAndAnswer()
{
    const std::size_t step = m_wizard.record().steps.size();
    performStep();
    passTime(Seconds(5));
    if (m_wizard.record().steps.size() == step)
        m_wizard.answer(true);
}

} // namespace lt
