#include "window/follow_view.h"

#include "pages/controls.h"
#include "pages/login_page.h"
#include "pages/notice.h"

#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QTimer>

namespace lt {
namespace {

class AddressPage : public Page {
public:
    AddressPage(Notice* notice, QLineEdit* address, QPushButton* back, QPushButton* follow)
        : Page(FollowView::tr("Follow a shared case"), "followPage")
    {
        body()->setContentsMargins(120, 14, 120, 12);
        body()->addStretch(2);
        body()->addWidget(makeLabel(accessibleName(), "title"));
        body()->addWidget(
            makeLabel(FollowView::tr("You see the technician's step and plots as they happen, and "
                                     "can send notes or ask for a step. A copy of the case "
                                     "stays among your own."),
                      "lead"));
        body()->addWidget(notice);
        addCaptioned(addCard(body(), {}), address,
                     FollowView::tr("as the technician's Helpdesk panel shows it"));
        body()->addStretch(3);
        footer()->addWidget(back);
        footer()->addStretch();
        footer()->addWidget(follow);
    }
};

} // namespace

FollowView::FollowView(const std::string& address, std::filesystem::path sshConfig,
                       std::function<std::filesystem::path()> newFile)
    : m_sshConfig(std::move(sshConfig)), m_newFile(std::move(newFile)), m_notice(new Notice("followProblem")),
      m_address(makeField(tr("Address"), "address", "login1:/tmp/linktriage-K7-042")),
      m_login(new LoginPage({[] { return tr("Fetching the case").toStdString(); },
                             [this] { return m_follower ? m_follower->contact().question : std::nullopt; },
                             [this](std::string answer) { m_follower->answerLogin(std::move(answer)); }},
                            tr("Connecting to the sharing host")))
{
    auto* back = makeButton(tr("‹ Back"), "leaveFollow", "large");
    auto* follow = makeButton(tr("Follow"), "follow", "primary");
    addWidget(new AddressPage(m_notice, m_address, back, follow));
    addWidget(m_login);
    setFocusProxy(m_address);
    connect(back, &QPushButton::clicked, this, &FollowView::left);
    connect(follow, &QPushButton::clicked, this, &FollowView::start);
    connect(m_address, &QLineEdit::returnPressed, this, &FollowView::start);
    connect(m_login, &LoginPage::cancelled, this, [this] {
        m_follower.reset();
        refresh();
    });
    auto* timer = new QTimer(this);
    connect(timer, &QTimer::timeout, this, &FollowView::refresh);
    timer->start(OpenCase::tickInterval);

    m_address->setText(displayed(address));
    if (!address.empty())
        start();
}

void FollowView::start()
{
    m_follower.reset();
    auto started =
        sharing::parseAddress(m_address->text().toStdString()).and_then([this](const auto& address) {
            return sharing::Follower::start(address, m_sshConfig, m_newFile());
        });
    if (!started)
        return m_notice->say(started.error());
    m_follower = std::move(*started);
    m_notice->hide();
}

void FollowView::refresh()
{
    if (m_follower && m_follower->hasCase()) {
        emit arrived();
        return;
    }
    if (const auto contact = m_follower ? m_follower->contact() : sharing::Contact{};
        contact.state == sharing::Contact::State::Ended) {
        m_notice->say(*contact.problem);
        m_follower.reset();
    }
    setCurrentIndex(m_follower ? 1 : 0);
    m_login->refresh();
}

} // namespace lt
