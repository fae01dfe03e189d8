#include "window/share_panel.h"

#include "casefile/naming.h"
#include "desktop/preferences.h"
#include "pages/controls.h"
#include "plots/shown_text.h"
#include "wizard/requests.h"

#include <QBoxLayout>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>

namespace lt {

SharePanel::SharePanel(CaseSession& session, CaseSharing& sharing)
    : HelpdeskPanel(session, tr("Helpdesk")), m_sharing(sharing), m_form(new QWidget),
      m_address(makeLabel({}, "strong", "sharedAddress")),
      m_stop(makeButton(tr("Stop sharing"), "stopSharing")), m_request(makeLabel({}, "strong", "request"))
{
    addForm();
    top()->addWidget(m_address);
    top()->addWidget(m_stop);
    addRequestCard();
    connect(m_stop, &QPushButton::clicked, this, [this] { report(m_sharing.stopSharing()); });
}

void SharePanel::addForm()
{
    auto* host =
        makeField(tr("A host that you both log in to"), "shareHost", tr("login1, or login1:/srv/cases"));
    auto* audience = makeField(tr("The helpdesk's login there"), "shareWith", tr("A user, or :group"));
    const Preferences last = remembered();
    host->setText(displayed(last.shareHost));
    audience->setText(displayed(last.shareWith));
    auto* share = makeButton(tr("Share the case"), "share");
    auto* column = new QVBoxLayout(m_form);
    column->setContentsMargins({});
    for (QLineEdit* field : {host, audience}) {
        column->addWidget(makeLabel(field->accessibleName()));
        column->addWidget(field);
    }
    column->addWidget(share);
    top()->addWidget(m_form);
    handFocusOn(this, host);
    connect(audience, &QLineEdit::returnPressed, share, &QPushButton::click);
    connect(share, &QPushButton::clicked, this, [=, this] {
        if (report(m_sharing.share(typedIn(*host), typedIn(*audience))))
            remember([&](Preferences& preferences) {
                preferences.shareHost = typedIn(*host);
                preferences.shareWith = typedIn(*audience);
            });
    });
}

void SharePanel::addRequestCard()
{
    QBoxLayout* card = addCard(bottom(), {});
    card->setContentsMargins(10, 8, 10, 8);
    m_requestCard = card->parentWidget();
    card->addWidget(m_request);
    auto* row = new QHBoxLayout;
    card->addLayout(row);
    for (const bool accept : {false, true}) {
        auto* button = makeButton(accept ? tr("Accept") : tr("Decline"), accept ? "accept" : "decline");
        row->addWidget(button);
        connect(button, &QPushButton::clicked, this,
                [this, accept] { report(session().answerRequest(accept)); });
    }
}

QString SharePanel::statusOf(const sharing::Contact& contact) const
{
    using State = sharing::Contact::State;
    if (contact.state == State::Connecting)
        return tr("Connecting…");
    if (contact.state == State::Live)
        return tr("✓ Shared with %1. They find it on that host, or at this address:")
            .arg(displayed(m_sharing.sharer()->offer().audience.text()));
    return contact.problem ? tr("⚠ Not shared. %1").arg(displayed(contact.problem->text()))
                           : tr("Not shared. A helpdesk can follow this case live, and send you notes.");
}

void SharePanel::refresh()
{
    const sharing::Sharer* sharer = m_sharing.sharer();
    const sharing::Contact contact =
        sharer ? sharer->contact() : sharing::Contact{sharing::Contact::State::Ended};
    const bool shared = contact.state != sharing::Contact::State::Ended;
    showStatus(contact, statusOf(contact));
    showLogin(contact);
    m_form->setVisible(!shared);
    m_stop->setVisible(shared);
    const QString address = shared && sharer->address() ? displayed(sharer->address()->text()) : QString();
    setTextOrHide(m_address, address);

    // The whole text is among the messages.
    constexpr int longest = 130;
    const Message* request = openRequest(session().record());
    const QString text = request ? displayed(messageText(session().record(), *request)) : QString();
    m_request->setText(shortenedTo(longest, text.simplified()));
    m_requestCard->setVisible(request);
    showMessages();
}

Result<> SharePanel::send(const std::string& text)
{
    return session().note(text);
}

void SharePanel::answerLogin(std::optional<std::string> answer)
{
    if (sharing::Sharer* sharer = m_sharing.sharer())
        sharer->answerLogin(std::move(answer));
}

} // namespace lt
