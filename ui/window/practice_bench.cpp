#include "window/practice_bench.h"

#include <algorithm>

namespace lt {

void PracticeBench::connect()
{
    // A rack lists its ports only once, so each connection to a case under way takes a new one.
    if (!m_session.file().isNew())
        m_setup = PracticeSetup::resume(m_session.record()).value_or(m_setup);
    m_session.connect(m_setup.rack());
}

void PracticeBench::tick(Milliseconds passed)
{
    const Stage stage = m_session.stage();
    if (stage == Stage::Settling || stage == Stage::Soaking)
        passTime(passed * m_speed);
    else if (stage == Stage::Asking)
        passTime(passed); // faster would fill the plots with idle time
    else
        m_session.tick();
}

void PracticeBench::passTime(Milliseconds time)
{
    const Stage stage = m_session.stage();
    for (; time > Milliseconds(0) && m_session.stage() == stage; time -= Seconds(1)) {
        m_setup.rack()->advance(std::min<Milliseconds>(time, Seconds(1)));
        m_session.tick();
    }
}

SimulatedLink& PracticeBench::handleLink()
{
    m_handledInStep = m_session.record().steps.size();
    return m_setup.rack()->link();
}

void PracticeBench::performStep()
{
    if (const Step* step = m_session.record().pendingStep()) {
        m_setup.perform(*step);
        handleLink().plug(); // all that a Confirm step can ask of the hands
    }
}

void PracticeBench::performAndAnswer()
{
    const std::size_t step = m_session.record().steps.size();
    performStep();
    passTime(Seconds(5));
    if (m_session.record().steps.size() == step)
        m_session.answer(true);
}

} // namespace lt
