#include "rack/node_login.h"

#include "base/i18n.h"
#include "rack/probe_install.h"

namespace lt {

NodeLogin::NodeLogin(std::string host, const NodeAccess& access, User user, ssh::Cancellation cancellation)
    : m_host(std::move(host)), m_access(access), m_user(std::move(user)),
      m_cancellation(std::move(cancellation))
{
}

Result<> NodeLogin::logIn()
{
    if (m_session)
        return {};
    m_user.tell(i18n("Logging in to %1", m_host));
    return ssh::Session::open(m_host, m_access.sshConfig, *this, m_cancellation)
        .map([this](ssh::Session session) {
            m_session = std::move(session);
            m_declined = false;
        });
}

Result<ssh::Channel> NodeLogin::startProbe()
{
    return logIn().and_then([&] {
        return launchProbe(*m_session, {m_access.probe, rootRights(true),
                                        [this] { m_user.tell(i18n("Uploading the probe to %1", m_host)); }});
    });
}

NodeLaunch::Rights NodeLogin::rootRights(bool insist)
{
    return {m_access.sudo ? &m_sudo : nullptr, insist ? static_cast<Prompter*>(this) : nullptr};
}

std::optional<std::string> NodeLogin::ask(const ssh::Prompt& prompt)
{
    using Kind = news::LoginQuestion::Kind;
    const bool aboutKey = prompt.kind == ssh::Prompt::Kind::trustHostKey;
    const Kind kind = aboutKey                                   ? Kind::TrustHostKey
                      : prompt.kind == ssh::Prompt::Kind::secret ? Kind::Secret
                                                                 : Kind::Text;
    auto answer = m_user.ask({kind, prompt.host, prompt.text});
    m_declined = !answer;
    if (answer && aboutKey)
        return "yes";
    return answer;
}

void NodeLogin::waitsForLogin(const std::string& host)
{
    m_user.tell(i18n("Waiting to share a login to %1 that has already begun", host));
}

} // namespace lt
