#include "window/follow_view.h"

#include "desktop/preferences.h"
#include "pages/controls.h"
#include "pages/login_page.h"
#include "pages/notice.h"
#include "pages/start/address_page.h"

#include <QTimer>

namespace lt {

FollowView::FollowView(const std::string& address, std::filesystem::path sshConfig,
                       std::function<std::filesystem::path()> newFile)
    : m_sshConfig(std::move(sshConfig)), m_newFile(std::move(newFile)),
      m_login(new LoginPage(
          {[this] { return (m_follower ? tr("Fetching the case") : tr("Listing the cases")).toStdString(); },
           [this] { return contact().question; },
           [this](std::string answer) {
               if (m_follower)
                   m_follower->answerLogin(std::move(answer));
               else if (m_lister)
                   m_lister->answerLogin(std::move(answer));
           }},
          tr("Connecting to the sharing host")))
{
    const std::string first = address.empty() ? remembered().followHost : address;
    m_form = new AddressPage(first);
    addWidget(m_form);
    addWidget(m_login);
    handFocusOn(this, m_form);
    connect(m_form, &AddressPage::left, this, &FollowView::left);
    connect(m_form, &AddressPage::followAsked, this, &FollowView::start);
    connect(m_login, &LoginPage::cancelled, this, [this] {
        giveUp();
        refresh();
    });
    auto* timer = new QTimer(this);
    connect(timer, &QTimer::timeout, this, &FollowView::refresh);
    timer->start(Page::refreshInterval);

    if (!first.empty())
        start(first);
}

void FollowView::start(const std::string& typed)
{
    const auto address = sharing::parseAddress(typed);
    if (!address)
        return m_form->notice().say(address.error());
    m_form->notice().hide();
    if (address->namesCase())
        return follow(*address);
    m_follower.reset();
    m_lister = std::make_unique<sharing::CaseLister>(*address, m_sshConfig);
    m_listed = false;
}

void FollowView::follow(const sharing::Address& address)
{
    m_follower.reset();
    auto started = sharing::CaseSubscriber::start(address, m_sshConfig, m_newFile());
    if (!started)
        return m_form->notice().say(started.error());
    m_follower = std::move(*started);
}

sharing::Contact FollowView::contact() const
{
    return m_follower ? m_follower->contact() : m_lister ? m_lister->contact() : sharing::Contact{};
}

void FollowView::giveUp()
{
    if (m_follower)
        m_follower.reset();
    else
        m_lister.reset();
}

void FollowView::refresh()
{
    const auto rememberHost = [](const sharing::Address& parent) {
        remember([&](Preferences& preferences) { preferences.followHost = parent.text(); });
    };
    if (m_follower && m_follower->hasCase()) {
        rememberHost(m_follower->address().parent());
        emit arrived();
        return;
    }
    const sharing::Contact now = contact();
    if (now.problem)
        m_form->notice().say(*now.problem);
    else if (m_interrupted)
        m_form->notice().hide();
    m_interrupted = now.state == sharing::Contact::State::Retrying;
    if (now.state == sharing::Contact::State::Ended)
        giveUp();

    auto listing = m_lister ? m_lister->listing() : std::nullopt;
    if (listing && listing->isOneCase) {
        follow(std::exchange(m_lister, nullptr)->parent());
        listing.reset();
    } else if (listing && !std::exchange(m_listed, true)) {
        rememberHost(m_lister->parent());
    }
    m_form->showListing(listing);
    setCurrentIndex(m_follower || (m_lister && (!listing || now.question)) ? 1 : 0);
    m_login->refresh();
}

} // namespace lt
