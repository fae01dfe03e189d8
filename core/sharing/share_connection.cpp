#include "sharing/share_connection.h"

#include "rack/node_login.h"

namespace lt::sharing {

using State = Contact::State;

ShareConnection::ShareConnection(std::string host, std::filesystem::path sshConfig,
                                 std::string_view functions, Serve serve)
    : m_host(std::move(host)), m_sshConfig(std::move(sshConfig)), m_functions(functions),
      m_serve(std::move(serve))
{
}

ShareConnection::~ShareConnection()
{
    const std::lock_guard lock(m_mutex);
    m_closing = true;
    m_cancellation.cancel();
    m_prompts.close();
}

void ShareConnection::start()
{
    m_thread = std::jthread([this] { run(); });
}

Contact ShareConnection::contact() const
{
    const std::lock_guard lock(m_mutex);
    Contact contact = m_contact;
    contact.question = m_prompts.open();
    return contact;
}

void ShareConnection::answerLogin(std::optional<std::string> answer)
{
    const std::lock_guard lock(m_mutex);
    m_prompts.answer(std::move(answer));
}

void ShareConnection::setLive()
{
    const std::lock_guard lock(m_mutex);
    m_contact = {State::Live};
}

Result<> ShareConnection::attempt()
{
    NodeLogin login(m_host, {.sshConfig = m_sshConfig},
                    {[](const std::string& /*progress*/) {},
                     [this](news::LoginQuestion question) {
                         std::unique_lock lock(m_mutex);
                         return m_prompts.ask(lock, std::move(question));
                     }},
                    m_cancellation);
    auto shell = login.logIn().and_then([&] { return RemoteShell::open(login.session(), m_functions); });
    return shell ? m_serve(*shell) : failure(shell.error());
}

void ShareConnection::run()
{
    constexpr Milliseconds shortestPause{250};
    constexpr Milliseconds longestPause{4000};
    for (Milliseconds pause = shortestPause;;) {
        const Result<> served = attempt();
        std::unique_lock lock(m_mutex);
        const State was = m_contact.state;
        const bool ended =
            served || served.error().badInput || was == State::Connecting || m_prompts.declined();
        m_contact = {ended ? State::Ended : State::Retrying};
        if (!served)
            m_contact.problem = served.error();
        pause = was == State::Live ? shortestPause : std::min(2 * pause, longestPause);
        if (ended || m_changed.wait_for(lock, pause, [this] { return m_closing; }))
            return;
    }
}

} // namespace lt::sharing
