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
    for (const Choice& choice : choices) {
        // Nodes name their ports, and a button takes "&" for a shortcut.
        auto* button = makeButton(QString(choice.text).replace("&", "&&"), choice.name, "large");
        button->setAutoDefault(false);
        auto* row = new QHBoxLayout;
        content->addLayout(row);
        row->addWidget(button, 1);
        if (!choice.detail.isEmpty())
            row->addWidget(makeLabel(choice.detail, "", choice.name + "Detail"), 1);
        QObject::connect(button, &QPushButton::clicked, parent, [dialog, take = choice.take] {
            dialog->close();
            take();
        });
    }
    if (addMore)
        addMore(*dialog, content);
    content->addStretch();

    auto* column = new QVBoxLayout(dialog);
    QScrollArea* scroller = makeScroller(question, content);
    column->addWidget(scroller, 1);
    QPushButton* cancel = makeCloseButton(dialog);
    cancel->setText(QObject::tr("Cancel"));
    cancel->setAutoDefault(false);
    column->addWidget(cancel, 0, Qt::AlignLeft);
    cancel->setFocus();
    // Only a dialog that is shown knows how high its buttons are.
    constexpr int width = 760;
    const QRect window = parent->window()->geometry();
    dialog->resize(width, window.height() - 40);
    dialog->open();
    const int spare =
        scroller->viewport()->height() - content->totalHeightForWidth(scroller->viewport()->width());
    dialog->resize(width, dialog->height() - std::max(spare - 4, 0));
}

} // namespace lt
