#pragma once

#include "sharing/case_lister.h"
#include "sharing/case_subscriber.h"

#include <QStackedWidget>

#include <functional>

namespace lt {

class AddressPage;
class LoginPage;

/// From a host or an address to a shared case: the form with its list, and the login.
class FollowView : public QStackedWidget {
    Q_OBJECT

public:
    /// Starts at once with `address`, or else with the host of last time. `newFile` names the copy of the
    /// case.
    FollowView(const std::string& address, std::filesystem::path sshConfig,
               std::function<std::filesystem::path()> newFile);

    /// After arrived().
    std::unique_ptr<sharing::CaseSubscriber> takeFollower() { return std::move(m_follower); }

signals:
    void arrived();
    void left();

private:
    void start(const std::string& typed);
    void follow(const sharing::Address& address);
    /// Both are about the follower if there is one, and else about the list.
    sharing::Contact contact() const;
    void giveUp();
    void refresh();

    std::filesystem::path m_sshConfig;
    std::function<std::filesystem::path()> m_newFile;
    std::unique_ptr<sharing::CaseSubscriber> m_follower;
    std::unique_ptr<sharing::CaseLister> m_lister;
    bool m_listed = false;
    bool m_interrupted = false;
    AddressPage* m_form = nullptr;
    LoginPage* m_login;
};

} // namespace lt
