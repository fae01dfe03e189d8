#include "pages/start/phone_page.h"

#include "pages/case/kit_form.h"
#include "pages/controls.h"
#include "pages/notice.h"
#include "plots/shown_text.h"
#include "wizard/phone_rack.h"

#include "pages/case/ticket_form.h"
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>

namespace lt {

PhonePage::PhonePage(const std::string& host, const Settings& settings)
    : Page(tr("A case by phone"), "phonePage"), m_notice(new Notice("phoneProblem")),
      m_kit(new KitForm(settings))
{
    auto* node = makeField(tr("Node"), "phoneHost");
    node->setText(displayed(host));
    auto* fabric = makeChooser(tr("Kind of network"), "fabric");
    for (const Fabric each : valuesOf<Fabric>())
        fabric->addItem(displayed(fabricText(each)));
    auto* device = makeField(tr("Adapter"), "phoneDevice", tr("Such as mlx5_0, mlx4_0:2, eth2 or gm0"));
    auto* switchName = makeField(tr("Switch"), "phoneSwitch", tr("Such as leaf1"));
    auto* port = makeField(tr("Switch port"), "phonePort", tr("As printed on the switch"));

    body()->addWidget(makeLabel(tr("A case by phone"), "title"));
    body()->addWidget(
        makeLabel(tr("Nothing is logged in to. You get each command to read out, and type or paste "
                     "what it shows. The report says that these were told, not measured."),
                  "lead"));
    body()->addWidget(m_notice);
    auto* columns = new QHBoxLayout;
    body()->addLayout(columns, 1);
    QBoxLayout* link = addCard(columns, tr("The link"), 1);
    addCaptioned(link, node, tr("whose link is in doubt"));
    addCaptioned(link, fabric, {});
    addCaptioned(link, device, tr("needed where the node has several"));
    addCaptioned(link, switchName, tr("optional: for the report and the history"));
    addCaptioned(link, port, tr("optional"));
    link->addStretch();
    auto* forms = new QVBoxLayout;
    columns->addLayout(forms);
    auto* ticketForm = new TicketForm;
    QBoxLayout* ticketCard = addCard(forms, tr("The ticket, if you have one"));
    ticketCard->parentWidget()->setFixedWidth(440);
    ticketCard->addWidget(ticketForm);
    QBoxLayout* kit = addCard(forms, tr("What the technician has at hand"), 1);
    kit->parentWidget()->setFixedWidth(440);
    kit->addWidget(m_kit);
    kit->addStretch();
    m_kit->hideThresholds();

    auto* start = makeButton(tr("Start"), "startByPhone", "primary");
    addBackButton();
    footer()->addStretch();
    footer()->addWidget(start);
    handFocusOn(this, host.empty() ? static_cast<QWidget*>(node) : fabric);
    connect(start, &QPushButton::clicked, this, [=, this] {
        const auto typed = [](const QLineEdit* field) { return field->text().simplified().toStdString(); };
        const auto target = targetByPhone(typed(node), typed(device));
        if (!target)
            return m_notice->say(target.error());
        const auto ticket = ticketForm->ticket();
        if (!ticket)
            return m_notice->say(ticket.error());
        emit caseAsked({.target = *target, .kit = m_kit->kit(), .settings = settings},
                       static_cast<Fabric>(fabric->currentIndex()),
                       {.switchName = typed(switchName), .portLabel = typed(port)}, *ticket);
    });
}

} // namespace lt
