#include "cli/shared_case.h"

#include "cli/helpdesk_lines.h"
#include "cli/terminal.h"

#include <fmt/core.h>

namespace lt::cli {

using sharing::Contact;

Result<std::optional<sharing::Offer>> offerIn(const DiagnoseOptions& options)
{
    if (options.share.empty() && options.shareWith.empty())
        return std::nullopt;
    return sharing::offerOf(options.share, options.shareWith, options.target.sshConfig);
}

SharedCase::SharedCase(std::optional<sharing::Offer> offer, CaseSession& session, Narrator& narrator,
                       bool json)
    : m_offer(std::move(offer)), m_session(session), m_narrator(narrator), m_json(json)
{
}

void SharedCase::tick()
{
    if (!m_offer || m_session.file().isNew())
        return;
    if (!m_sharer)
        m_sharer.emplace(*m_offer, m_session.file());
    for (Message& message : m_sharer->exchange(m_session.record(), m_session.status()))
        m_session.receive(std::move(message));
    const Contact contact = m_sharer->contact();
    // A prompt that came unasked, in the middle of the case, would hold the case up.
    if (contact.question)
        m_sharer->answerLogin(
            contact.state == Contact::State::Connecting ? askLoginQuestion(*contact.question) : std::nullopt);
    if (std::exchange(m_told, contact.state) != contact.state)
        tellContact(contact);
}

void SharedCase::tellContact(const Contact& contact)
{
    const std::string problem = contact.problem.value_or(Problem{}).text();
    if (contact.state == Contact::State::Live) {
        const std::string address = m_sharer->address()->text();
        m_narrator.say("shared",
                       fmt::format("Shared with {}, who can follow {}", m_offer->audience.text(), address),
                       address);
    } else if (contact.state == Contact::State::Retrying) {
        m_narrator.say("sharing_interrupted", "Sharing is interrupted, and will catch up. " + problem);
    } else if (contact.state == Contact::State::Ended) {
        m_narrator.say("not_shared", fmt::format("The case goes on, but is not shared. {}{}", problem,
                                                 m_json ? "" : " Type share to try again."));
    }
}

bool SharedCase::take(const std::string& line)
{
    const auto aside = m_session.file().isNew() ? std::nullopt : asideIn(line, m_json);
    if (!aside)
        return false;
    Result<> done;
    if (aside->kind == Aside::Kind::Note)
        done = m_session.note(aside->text);
    else if (aside->kind != Aside::Kind::Share)
        done = m_session.answerRequest(aside->kind == Aside::Kind::Accept);
    else if (m_offer)
        m_sharer.reset();
    else
        done = badInput("No host to share the case on was named.", "Go on with it under --share.");
    if (!done)
        m_narrator.say("refused", done.error().text());
    return true;
}

void SharedCase::finish()
{
    constexpr Seconds patience{15};
    tick();
    for (const Instant start = steadyNow();
         m_sharer && m_told != Contact::State::Ended && !m_sharer->caughtUp(); tick()) {
        if (steadyNow() - start > patience)
            return m_narrator.say("not_shared", "The helpdesk's mirror lacks the end of the case. The same "
                                                "command brings it up to date.");
        std::this_thread::sleep_for(Milliseconds(40));
    }
}

} // namespace lt::cli
