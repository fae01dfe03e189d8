#pragma once

#include "window/open_case.h"

#include <QStackedWidget>

#include <functional>

class QLineEdit;

namespace lt {

class LoginPage;
class Notice;

/// From an address to a shared case: the form, then the login.
class FollowView : public QStackedWidget {
    Q_OBJECT

public:
    /// Starts at once where `address` isn't empty. `newFile` names the copy of the case.
    FollowView(const std::string& address, std::filesystem::path sshConfig,
               std::function<std::filesystem::path()> newFile);

    /// After arrived().
    OpenCase::Opened takeCase() { return OpenCase::following(std::move(m_follower)); }

signals:
    void arrived();
    void left();

private:
    void start();
    void refresh();

    std::filesystem::path m_sshConfig;
    std::function<std::filesystem::path()> m_newFile;
    std::unique_ptr<sharing::Follower> m_follower;
    Notice* m_notice;
    QLineEdit* m_address;
    LoginPage* m_login;
};

} // namespace lt
