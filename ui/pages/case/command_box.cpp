#include "pages/case/command_box.h"

#include "pages/controls.h"

#include <QBoxLayout>
#include <QClipboard>
#include <QGuiApplication>
#include <QLabel>
#include <QPushButton>

namespace lt {

CommandBox::CommandBox(const QString& name) : m_command(makeLabel({}, "command"))
{
    setObjectName(name);
    auto* copy = makeButton(tr("Copy"), name + "Copy");
    copy->setAccessibleName(tr("Copy the command"));
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins({});
    row->addWidget(m_command, 1);
    row->addWidget(copy);
    connect(copy, &QPushButton::clicked, this,
            [this] { QGuiApplication::clipboard()->setText(m_command->text()); });
    hide();
}

void CommandBox::setCommand(const QString& command)
{
    m_command->setText(command);
    setHidden(command.isEmpty());
}

} // namespace lt
