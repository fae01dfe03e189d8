#include "pages/case/close_out_card.h"

#include "pages/case/command_box.h"
#include "pages/controls.h"
#include "plots/shown_text.h"

#include <QBoxLayout>
#include <QLabel>

#include <memory>
#include <utility>

namespace lt {

CloseOutCard::CloseOutCard(const QString& heading) : m_items(new QVBoxLayout)
{
    setObjectName("closeOut");
    setRole(this, "card");
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(18, 14, 18, 14);
    column->setSpacing(8);
    column->addWidget(makeLabel(heading, "heading"));
    column->addLayout(m_items);
    hide();
}

void CloseOutCard::showItems(const std::vector<CloseOutItem>& items)
{
    std::string whole;
    for (const CloseOutItem& item : items)
        whole += item.text + item.command;
    if (std::exchange(m_shown, whole) == whole)
        return;
    while (const std::unique_ptr<QLayoutItem> old{m_items->takeAt(0)})
        delete old->widget();
    for (const CloseOutItem& item : items) {
        m_items->addWidget(makeLabel(displayed(item.text), item.id == "jobs" ? "strong" : ""));
        if (item.command.empty())
            continue;
        auto* command = new CommandBox("closeOutCommand");
        m_items->addWidget(command);
        command->setCommand(displayed(item.command));
    }
    setHidden(items.empty());
}

} // namespace lt
