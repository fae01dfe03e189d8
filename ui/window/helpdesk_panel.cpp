#include "window/helpdesk_panel.h"

#include "casefile/naming.h"
#include "pages/controls.h"
#include "pages/login_page.h"
#include "plots/shown_text.h"

#include <QDialog>
#include <QLabel>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QPushButton>

namespace lt {

HelpdeskPanel::HelpdeskPanel(CaseSession& session, const QString& heading)
    : m_session(session), m_top(new QVBoxLayout), m_bottom(new QVBoxLayout),
      m_status(makeLabel({}, "", "sharingStatus")), m_problem(makeLabel({}, "strong", "sharingProblem")),
      m_logIn(makeButton(tr("Log in again…"), "logInAgain")), m_messages(new QPlainTextEdit),
      m_note(makeField(tr("Message"), "note", tr("Type here"))), m_loginDialog(new QDialog(this)),
      m_login(new LoginPage({[] { return std::string(); }, [this] { return m_question; },
                             [this](std::string answer) {
                                 m_question.reset();
                                 answerLogin(std::move(answer));
                             }},
                            tr("Logging in to the sharing host")))
{
    setObjectName("helpdeskPanel");
    setAccessibleName(heading);
    setFixedWidth(280);
    m_messages->setObjectName("messages");
    m_messages->setAccessibleName(tr("Messages"));
    m_messages->setPlaceholderText(tr("Notes appear here, and are kept in the case."));
    m_messages->setReadOnly(true);
    m_messages->setTabChangesFocus(true);
    m_messages->setMinimumHeight(40);
    auto* sendButton = makeButton(tr("Send"), "sendNote");
    auto* row = new QHBoxLayout;
    row->addWidget(m_note, 1);
    row->addWidget(sendButton);

    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(12, 14, 12, 16);
    column->setSpacing(6);
    column->addWidget(makeCaption(heading, "heading"));
    column->addWidget(m_status);
    column->addWidget(m_logIn);
    column->addLayout(m_top);
    column->addWidget(m_problem);
    column->addWidget(m_messages, 1);
    column->addLayout(m_bottom);
    column->addLayout(row);
    m_problem->hide();
    m_logIn->hide();

    m_loginDialog->setWindowTitle(tr("Sharing"));
    m_loginDialog->resize(900, 460);
    auto* frame = new QVBoxLayout(m_loginDialog);
    frame->setContentsMargins({});
    frame->addWidget(m_login);
    connect(m_login, &LoginPage::cancelled, m_loginDialog, &QDialog::reject);
    connect(m_loginDialog, &QDialog::rejected, this, [this] { answerLogin(std::nullopt); });
    connect(m_logIn, &QPushButton::clicked, m_loginDialog, &QDialog::show);
    connect(sendButton, &QPushButton::clicked, this, &HelpdeskPanel::sendTyped);
    connect(m_note, &QLineEdit::returnPressed, this, &HelpdeskPanel::sendTyped);
}

void HelpdeskPanel::showStatus(const sharing::Contact& contact, const QString& text)
{
    constexpr int longest = 220;
    m_status->setText(
        shortenedTo(longest, contact.state == sharing::Contact::State::Retrying
                                 ? tr("⚠ Interrupted; it will catch up. %1")
                                       .arg(displayed(contact.problem.value_or(Problem{}).text()))
                                 : text));
}

bool HelpdeskPanel::report(const Result<>& result)
{
    setTextOrHide(m_problem, result ? QString() : "⚠ " + shortenedTo(160, displayed(result.error().text())));
    return result.has_value();
}

void HelpdeskPanel::sendTyped()
{
    if (report(send(m_note->text().toStdString())))
        m_note->clear();
}

void HelpdeskPanel::showMessages(const std::vector<Message>& unconfirmed)
{
    const CaseRecord& record = m_session.record();
    std::size_t changes = unconfirmed.size();
    for (const MessageRecord& each : record.messages)
        changes += each.accepted ? 3 : 2;
    if (std::exchange(m_changes, changes) == changes)
        return;
    QStringList entries;
    for (const auto& [at, message, accepted] : record.messages)
        entries << clockTime(at) + "  " + displayed(messageText(record, message)) +
                       (!accepted   ? QString()
                        : *accepted ? '\n' + tr("✓ Accepted")
                                    : '\n' + tr("✕ Declined"));
    for (Message message : unconfirmed) {
        // TRANSLATORS: The author of a message, as in "Note from this desk".
        message.author = tr("this desk").toStdString();
        entries << tr("Not delivered yet: %1").arg(displayed(messageText(record, message)));
    }
    showLatest(*m_messages, entries.join("\n\n"));
}

void HelpdeskPanel::showLogin(const sharing::Contact& contact)
{
    m_question = contact.question;
    m_login->refresh();
    m_logIn->setVisible(m_question.has_value());
    if (!m_question)
        m_loginDialog->hide();
    else if (contact.state == sharing::Contact::State::Connecting)
        m_loginDialog->show();
}

} // namespace lt
