// A session's dealings with a helpdesk: messages, and looking on at another's case.

#include "wizard/case_session.h"

#include "base/i18n.h"
#include "base/random_digits.h"
#include "sharing/wire.h"
#include "wizard/requests.h"

namespace lt {

void CaseSession::receive(Message message)
{
    if (file().isNew())
        return;
    if (!m_rack)
        m_recorder.advanceTo(steadyNow());
    m_recorder.add(event::MessageReceived{std::move(message)});
}

Result<> CaseSession::note(const std::string& text)
{
    return sharing::tidied({.id = randomDigits(16), .text = text}).and_then([this](Message message) {
        receive(std::move(message));
        return m_recorder.failure() ? Result<>(failure(*m_recorder.failure())) : Result<>();
    });
}

Result<> CaseSession::answerRequest(bool accept)
{
    const Message* message = openRequest(record());
    if (!message)
        return badInput(i18n("No request is waiting."), "");
    const std::string obstacle =
        !m_reasoning ? i18n("The case is not connected.") : obstacleTo(*message->request, record());
    if (accept && !obstacle.empty())
        return badInput(obstacle, i18n("Decline the request, or accept it later."));
    m_recorder.add(event::RequestAnswered{message->id, accept});
    tick();
    return {};
}

sharing::LiveStatus CaseSession::status() const
{
    return {m_reasoning || record().verdict ? activity() : i18n("Not connected to the node"), suspicion(),
            soakLeft()};
}

void CaseSession::lookOn(std::optional<sharing::LiveStatus> status)
{
    m_status = std::move(status);
    if (m_problem)
        return;
    if (const auto read = m_recorder.catchUp(); !read)
        m_problem = read.error();
}

} // namespace lt
