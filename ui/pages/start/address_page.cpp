#include "pages/start/address_page.h"

#include "pages/controls.h"
#include "pages/notice.h"
#include "plots/shown_text.h"

#include <QLabel>
#include <QLineEdit>
#include <QPushButton>

namespace lt {

AddressPage::AddressPage(const std::string& address)
    : Page(tr("Follow a shared case"), "followPage"), m_notice(new Notice("followProblem"))
{
    auto* field = makeField(tr("Address"), "address", tr("Such as login1:/tmp/linktriage-K7-042"));
    field->setText(displayed(address));
    body()->setContentsMargins(120, 14, 120, 12);
    body()->addStretch(2);
    body()->addWidget(makeLabel(accessibleName(), "title"));
    body()->addWidget(
        makeLabel(tr("You see the technician's step and plots as they happen, and can send notes "
                     "or ask for a step. A copy of the case stays among your own."),
                  "lead"));
    body()->addWidget(m_notice);
    addCaptioned(addCard(body(), {}), field, tr("as the technician's Helpdesk panel shows it"));
    body()->addStretch(3);

    auto* follow = makeButton(tr("Follow"), "follow", "primary");
    addBackButton();
    footer()->addStretch();
    footer()->addWidget(follow);
    handFocusOn(this, field);
    connect(field, &QLineEdit::returnPressed, follow, &QPushButton::click);
    connect(follow, &QPushButton::clicked, this, [this, field] { emit followAsked(typedIn(*field)); });
}

} // namespace lt
