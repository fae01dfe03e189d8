#include "pages/start/address_page.h"

#include "pages/controls.h"
#include "pages/notice.h"
#include "plots/shown_text.h"

#include <QHeaderView>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QTreeWidget>

namespace lt {

AddressPage::AddressPage(const std::string& address)
    : Page(tr("Follow a shared case"), "followPage"), m_notice(new Notice("followProblem")),
      m_list(new QTreeWidget), m_remark(makeLabel({}, "muted", "sharedRemark"))
{
    auto* field = makeField(tr("Host or address"), "address", tr("Such as login1, or login1:/srv/cases"));
    field->setText(displayed(address));
    body()->setContentsMargins(60, 14, 60, 12);
    body()->addWidget(makeLabel(accessibleName(), "title"));
    body()->addWidget(
        makeLabel(tr("You see the technician's step and plots as they happen, and can send notes "
                     "or ask for a step. A copy of the case stays among your own."),
                  "lead"));
    body()->addWidget(m_notice);
    addCaptioned(addCard(body(), {}), field, tr("the host where cases are shared, or one case's address"));

    m_list->setObjectName("sharedCases");
    m_list->setAccessibleName(tr("Shared cases"));
    m_list->setHeaderLabels({tr("Node"), tr("Technician"), tr("Ticket"), tr("Age"), tr("State")});
    m_list->setRootIsDecorated(false);
    m_list->setAllColumnsShowFocus(true);
    m_list->header()->setDefaultSectionSize(170);
    body()->addWidget(m_list, 1);
    body()->addWidget(m_remark);
    for (const auto chosen : {&QTreeWidget::itemClicked, &QTreeWidget::itemActivated})
        connect(m_list, chosen, this, [this](const QTreeWidgetItem* item) {
            emit followAsked(item->data(0, Qt::UserRole).toByteArray().toStdString());
        });
    showListing({});

    auto* follow = makeButton(tr("Connect"), "follow", "primary");
    addBackButton();
    footer()->addStretch();
    footer()->addWidget(follow);
    handFocusOn(this, field);
    connect(field, &QLineEdit::returnPressed, follow, &QPushButton::click);
    connect(follow, &QPushButton::clicked, this, [this, field] { emit followAsked(typedIn(*field)); });
}

void AddressPage::showListing(const std::optional<sharing::Listing>& listing)
{
    const int count = listing ? static_cast<int>(listing->cases.size()) : 0;
    while (m_list->topLevelItemCount() > count)
        delete m_list->takeTopLevelItem(count);
    // The rows are changed in place, so that the list neither scrolls nor loses the focus.
    for (int row = 0; row < count; ++row) {
        const sharing::ListedCase& listed = listing->cases[row];
        QTreeWidgetItem* item =
            row < m_list->topLevelItemCount() ? m_list->topLevelItem(row) : new QTreeWidgetItem(m_list);
        int column = 0;
        for (const std::string& text :
             {listed.node.empty() ? listed.address.path : listed.node, listed.technician, listed.ticket,
              listed.ageText(), listed.stateText()})
            item->setText(column++, displayed(text));
        item->setData(0, Qt::UserRole, QByteArray::fromStdString(listed.address.text()));
    }
    m_list->setEnabled(count > 0);
    const QString how = count > 0 ? tr("Click a case, or press Enter, to follow it.") : QString();
    m_remark->setText(listing ? (how + ' ' + displayed(listing->remark())).trimmed()
                              : tr("Connect to see the cases that are shared with you."));
}

} // namespace lt
