#pragma once

#include "sharing/share_connection.h"
#include "wizard/case_session.h"

#include <QFrame>

class QBoxLayout;
class QDialog;
class QLabel;
class QLineEdit;
class QPlainTextEdit;
class QPushButton;

namespace lt {

class LoginPage;

/// What both sides of a shared case have beside the page: how the connection stands, and the messages.
class HelpdeskPanel : public QFrame {
    Q_OBJECT

public:
    virtual void refresh() = 0;

protected:
    HelpdeskPanel(CaseSession& session, const QString& heading);

    CaseSession& session() const { return m_session; }
    /// For a side's own controls: under the status, and over the note's field.
    QBoxLayout* top() const { return m_top; }
    QBoxLayout* bottom() const { return m_bottom; }

    /// While the connection is interrupted, it says that in place of `text`.
    void showStatus(const sharing::Contact& contact, const QString& text);
    /// Shows what went wrong with the last thing that the user did, or clears that.
    bool report(const Result<>& result);
    void showMessages(const std::vector<Message>& unconfirmed = {});
    /// A first login asks at once. A later one waits behind a button, so that it takes no keys from the case.
    void showLogin(const sharing::Contact& contact);

    virtual Result<> send(const std::string& text) = 0;
    virtual void answerLogin(std::optional<std::string> answer) = 0;

private:
    void sendTyped();

    CaseSession& m_session;
    QBoxLayout* m_top;
    QBoxLayout* m_bottom;
    QLabel* m_status;
    QLabel* m_problem;
    QPushButton* m_logIn;
    QPlainTextEdit* m_messages;
    QLineEdit* m_note;
    QDialog* m_loginDialog;
    LoginPage* m_login;
    std::optional<news::LoginQuestion> m_question;
    std::size_t m_changes = 0; ///< Differs whenever the messages do.
};

} // namespace lt
