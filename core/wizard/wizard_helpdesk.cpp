// The wizard's dealings with a helpdesk: cases by phone, messages, and looking on at another's case.

#include "wizard/wizard.h"

#include "base/i18n.h"
#include "base/random_digits.h"
#include "sharing/wire.h"
#include "wizard/phone_steps.h"
#include "wizard/requests.h"
#include "wizard/walk.h"

namespace lt {

void Wizard::beginByPhone(event::Opened opening, Fabric fabric, Places stated, Clock clock)
{
    if (!file().isNew())
        return;
    m_recorder.advanceTo(clock());
    opening.byPhone = true;
    opening.settings.mpiCheck = false;
    const LinkDescription link = linkByPhone(opening.target, fabric);
    open(std::move(opening));
    m_recorder.add(event::LinkDescribed{link});
    if (stated != Places{})
        m_recorder.add(event::Located{std::move(stated)});
    m_problem = m_recorder.failure();
    if (!m_problem)
        goOnByPhone(std::move(clock));
}

void Wizard::goOnByPhone(Clock clock)
{
    disconnect();
    m_recorder.forgetFailure();
    m_problem.reset();
    if (!record().current) {
        m_problem = {i18n("The case was cut short before it named its fabric."), i18n("Start a new one.")};
        return;
    }
    m_phoneClock = std::move(clock);
    m_walk = std::make_unique<Walk>(m_recorder, m_site.blacklist(), false);
    tick();
}

void Wizard::tickByPhone()
{
    m_recorder.advanceTo(m_phoneClock());
    if (recording()) {
        m_site.advance(m_recorder);
        m_walk->advance();
    }
    checkForFailure();
}

void Wizard::receive(Message message)
{
    if (file().isNew())
        return;
    if (!m_rack)
        m_recorder.advanceTo(m_phoneClock ? m_phoneClock() : steadyNow());
    m_recorder.add(event::MessageReceived{std::move(message)});
}

Result<> Wizard::note(const std::string& text)
{
    return sharing::tidied({.id = randomDigits(16), .text = text}).and_then([this](Message message) {
        receive(std::move(message));
        return m_recorder.failure() ? Result<>(failure(*m_recorder.failure())) : Result<>();
    });
}

Result<> Wizard::answerRequest(bool accept)
{
    const Message* message = openRequest(record());
    if (!message)
        return badInput(i18n("No request is waiting."), "");
    const std::string obstacle =
        !m_walk ? i18n("The case is not connected.") : obstacleTo(*message->request, record());
    if (accept && !obstacle.empty())
        return badInput(obstacle, i18n("Decline the request, or accept it later."));
    m_recorder.add(event::RequestAnswered{message->id, accept});
    tick();
    return {};
}

sharing::Standing Wizard::standing() const
{
    return {m_walk || record().verdict ? activity() : i18n("Not connected to the node"), suspicion(),
            soakLeft()};
}

void Wizard::lookOn(std::optional<sharing::Standing> standing)
{
    m_standing = std::move(standing);
    if (m_problem)
        return;
    if (const auto read = m_recorder.catchUp(); !read)
        m_problem = read.error();
}

} // namespace lt
