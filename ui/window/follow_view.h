#pragma once

#include "sharing/case_subscriber.h"

#include <QStackedWidget>

#include <functional>

namespace lt {

class AddressPage;
class LoginPage;

/// From an address to a shared case: the form, then the login.
class FollowView : public QStackedWidget {
    Q_OBJECT

public:
    /// Starts at once where `address` isn't empty. `newFile` names the copy of the case.
    FollowView(const std::string& address, std::filesystem::path sshConfig,
               std::function<std::filesystem::path()> newFile);

    /// After arrived().
    std::unique_ptr<sharing::CaseSubscriber> takeFollower() { return std::move(m_follower); }

signals:
    void arrived();
    void left();

private:
    void start(const std::string& typed);
    void refresh();

    std::filesystem::path m_sshConfig;
    std::function<std::filesystem::path()> m_newFile;
    std::unique_ptr<sharing::CaseSubscriber> m_follower;
    AddressPage* m_form;
    LoginPage* m_login;
};

} // namespace lt
