#include "pages/case/choice_dialog.h"

#include "pages/controls.h"

#include <QBoxLayout>
#include <QDialog>
#include <QLabel>
#include <QPushButton>
#include <QScrollArea>

namespace lt {

void openChoices(QWidget* parent, const QString& question, const QString& hint,
                 const std::vector<Choice>& choices,
                 const std::function<void(QDialog&, QBoxLayout*)>& addMore)
{
    QDialog* dialog = makeDialog(parent, question, "choiceDialog");
    auto* content = new QVBoxLayout;
    content->addWidget(makeLabel(question, "heading", "choiceQuestion"));
    content->addWidget(makeLabel(hint, "", "choiceHint"));
    auto* grid = new QGridLayout;
    content->addLayout(grid);
    for (const Choice& choice : choices) {
        // Nodes name their ports, and a button takes "&" for a shortcut.
        auto* button = makeButton(QString(choice.text).replace("&", "&&"), choice.name, "large");
        button->setAutoDefault(false);
        const int row = grid->rowCount();
        grid->addWidget(button, row, 0, 1, choice.detail.isEmpty() ? 2 : 1);
        if (!choice.detail.isEmpty())
            grid->addWidget(makeLabel(choice.detail, "", choice.name + "Detail"), row, 1);
        QObject::connect(button, &QPushButton::clicked, parent, [dialog, take = choice.take] {
            dialog->close();
            take();
        });
    }
    grid->setColumnStretch(1, 1);
    if (addMore)
        addMore(*dialog, content);
    content->addStretch();

    auto* column = new QVBoxLayout(dialog);
    column->addWidget(makeScroller(question, content), 1);
    QPushButton* cancel = makeCloseButton(dialog);
    cancel->setText(QObject::tr("Cancel"));
    cancel->setAutoDefault(false);
    column->addWidget(cancel, 0, Qt::AlignLeft);
    constexpr int width = 760;
    resizeToContent(*dialog, width);
    dialog->resize(width, std::min(dialog->height(), parent->window()->height() - 40));
    cancel->setFocus();
    dialog->open();
}

} // namespace lt
