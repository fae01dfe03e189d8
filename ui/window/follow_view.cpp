#include "window/follow_view.h"

#include "pages/controls.h"
#include "pages/login_page.h"
#include "pages/notice.h"
#include "pages/start/address_page.h"

#include <QTimer>

namespace lt {

FollowView::FollowView(const std::string& address, std::filesystem::path sshConfig,
                       std::function<std::filesystem::path()> newFile)
    : m_sshConfig(std::move(sshConfig)), m_newFile(std::move(newFile)), m_form(new AddressPage(address)),
      m_login(new LoginPage({[] { return tr("Fetching the case").toStdString(); },
                             [this] { return m_follower ? m_follower->contact().question : std::nullopt; },
                             [this](std::string answer) { m_follower->answerLogin(std::move(answer)); }},
                            tr("Connecting to the sharing host")))
{
    addWidget(m_form);
    addWidget(m_login);
    handFocusOn(this, m_form);
    connect(m_form, &AddressPage::left, this, &FollowView::left);
    connect(m_form, &AddressPage::followAsked, this, &FollowView::start);
    connect(m_login, &LoginPage::cancelled, this, [this] {
        m_follower.reset();
        refresh();
    });
    auto* timer = new QTimer(this);
    connect(timer, &QTimer::timeout, this, &FollowView::refresh);
    timer->start(Page::refreshInterval);

    if (!address.empty())
        start(address);
}

void FollowView::start(const std::string& typed)
{
    m_follower.reset();
    auto started = sharing::parseAddress(typed).and_then([this](const auto& address) {
        return sharing::CaseSubscriber::start(address, m_sshConfig, m_newFile());
    });
    if (!started)
        return m_form->notice().say(started.error());
    m_follower = std::move(*started);
    m_form->notice().hide();
}

void FollowView::refresh()
{
    if (m_follower && m_follower->hasCase()) {
        emit arrived();
        return;
    }
    if (const auto contact = m_follower ? m_follower->contact() : sharing::Contact{};
        contact.state == sharing::Contact::State::Ended) {
        m_form->notice().say(*contact.problem);
        m_follower.reset();
    }
    setCurrentIndex(m_follower ? 1 : 0);
    m_login->refresh();
}

} // namespace lt
