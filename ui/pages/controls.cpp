#include "pages/controls.h"

#include "plots/shown_text.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QComboBox>
#include <QDialog>
#include <QEvent>
#include <QFileDialog>
#include <QLabel>
#include <QLineEdit>
#include <QMenu>
#include <QPlainTextEdit>
#include <QPointer>
#include <QProgressBar>
#include <QPushButton>
#include <QScrollArea>
#include <QStyle>
#include <QStyledItemDelegate>

namespace lt {
namespace {

template <class Widget>
Widget* makeNamed(const QString& spokenName, const QString& name)
{
    auto* widget = new Widget;
    widget->setObjectName(name);
    widget->setAccessibleName(spokenName);
    return widget;
}

class FocusRelay : public QObject {
public:
    FocusRelay(QWidget* container, QWidget* first) : QObject(container), m_first(first)
    {
        container->installEventFilter(this);
    }

protected:
    bool eventFilter(QObject* /*container*/, QEvent* event) override
    {
        if (event->type() != QEvent::FocusIn || !m_first)
            return false;
        m_first->setFocus();
        return true;
    }

private:
    QPointer<QWidget> m_first;
};

} // namespace

void handFocusOn(QWidget* container, QWidget* first)
{
    const QString name = "focusRelay";
    delete container->findChild<QObject*>(name, Qt::FindDirectChildrenOnly);
    (new FocusRelay(container, first))->setObjectName(name);
}

void setRole(QWidget* widget, const char* role)
{
    if (widget->property("role").toString() == role)
        return;
    widget->setProperty("role", role);
    if (widget->testAttribute(Qt::WA_WState_Polished))
        widget->style()->polish(widget);
}

QLabel* makeCaption(const QString& text, const char* role, const QString& name)
{
    auto* label = new QLabel;
    label->setObjectName(name);
    label->setTextFormat(Qt::PlainText);
    label->setText(text);
    setRole(label, role);
    return label;
}

QLabel* makeLabel(const QString& text, const char* role, const QString& name)
{
    QLabel* label = makeCaption(text, role, name);
    label->setWordWrap(true);
    label->setTextInteractionFlags(Qt::TextSelectableByMouse);
    label->setMinimumWidth(1); // or one long word would widen the window
    return label;
}

void setTextOrHide(QLabel* label, const QString& text)
{
    label->setText(text);
    label->setHidden(text.isEmpty());
}

QPushButton* makeButton(const QString& text, const QString& name, const char* role)
{
    auto* button = new QPushButton(text);
    button->setObjectName(name);
    button->setAutoDefault(true); // Enter presses it, as Space does
    setRole(button, role);
    return button;
}

QPushButton* makeViewButton()
{
    QPushButton* button = makeButton(QObject::tr("Menu…"), "view");
    QObject::connect(button, &QPushButton::clicked, button, [button] {
        auto* menu = new QMenu(button);
        menu->setAttribute(Qt::WA_DeleteOnClose);
        menu->addActions(button->window()->actions());
        menu->popup(button->mapToGlobal(button->rect().bottomLeft()));
    });
    return button;
}

QLineEdit* makeField(const QString& spokenName, const QString& name, const QString& placeholder)
{
    auto* field = makeNamed<QLineEdit>(spokenName, name);
    field->setPlaceholderText(placeholder);
    return field;
}

std::string typedIn(const QLineEdit& field)
{
    return field.text().trimmed().toStdString();
}

QComboBox* makeChooser(const QString& spokenName, const QString& name)
{
    auto* chooser = makeNamed<QComboBox>(spokenName, name);
    chooser->setItemDelegate(new QStyledItemDelegate(chooser)); // the default one ignores the style sheet
    chooser->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    return chooser;
}

QProgressBar* makeBar(const QString& spokenName, const QString& name)
{
    auto* bar = makeNamed<QProgressBar>(spokenName, name);
    bar->setTextVisible(false);
    return bar;
}

QCheckBox* makeSudoChoice()
{
    auto* choice = new QCheckBox(QObject::tr("Use sudo"));
    choice->setObjectName("sudo");
    return choice;
}

QFrame* makeRule()
{
    auto* rule = new QFrame;
    setRole(rule, "rule");
    return rule;
}

QLabel* makeLogo(int size)
{
    QLabel* logo = makeCaption({});
    logo->setPixmap(QIcon(":/linktriage.png").pixmap(size));
    return logo;
}

QScrollArea* makeScroller(const QString& spokenName, QLayout* content)
{
    auto* body = new QFrame;
    body->setObjectName("pageBody");
    body->setLayout(content);
    auto* scroller = makeNamed<QScrollArea>(spokenName, {});
    scroller->setFrameShape(QFrame::NoFrame);
    scroller->setWidgetResizable(true);
    scroller->setWidget(body);
    return scroller;
}

QDialog* makeDialog(QWidget* parent, const QString& title, const QString& name)
{
    auto* dialog = new QDialog(parent);
    dialog->setObjectName(name);
    dialog->setWindowTitle(title);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    return dialog;
}

void resizeToContent(QDialog& dialog, int width)
{
    // A size hint ignores that labels wrap, and a scroller's has a low limit.
    dialog.ensurePolished();
    const auto* scroller = dialog.findChild<QScrollArea*>();
    const QMargins margins = dialog.layout()->contentsMargins();
    const int content = scroller->widget()->heightForWidth(width - margins.left() - margins.right());
    dialog.resize(width, dialog.layout()->totalSizeHint().height() - scroller->sizeHint().height() + content);
}

QPushButton* makeCloseButton(QDialog* dialog)
{
    QPushButton* close = makeButton(QObject::tr("Close"), "closeDialog", "large");
    QObject::connect(close, &QPushButton::clicked, dialog, &QDialog::close);
    return close;
}

void addCaptioned(QBoxLayout* column, QWidget* field, const QString& hint)
{
    auto* captions = new QHBoxLayout;
    captions->addWidget(makeCaption(field->accessibleName(), "strong"));
    captions->addWidget(makeLabel(hint, "muted"), 1);
    field->setAccessibleDescription(hint);
    column->addSpacing(2);
    column->addLayout(captions);
    column->addWidget(field);
}

QPushButton* makeBrowseButton(QLineEdit* field, Browse kind, const QString& filter, const QString& folder)
{
    QPushButton* button = makeButton(QObject::tr("Browse…"), field->objectName() + "Browse", "slim");
    button->setAccessibleName(QObject::tr("%1: browse").arg(field->accessibleName()));
    QObject::connect(button, &QPushButton::clicked, field, [=] {
        const QString typed = displayedPath(pathFrom(field->text().trimmed()));
        const QString all = QObject::tr("All files") + " (*)";
        auto* dialog =
            new QFileDialog(field->window(), field->accessibleName(), typed.isEmpty() ? folder : typed,
                            filter.isEmpty() ? all : filter + ";;" + all);
        dialog->setAttribute(Qt::WA_DeleteOnClose);
        if (kind == Browse::NewFile) {
            dialog->setAcceptMode(QFileDialog::AcceptSave);
            dialog->setOption(QFileDialog::DontConfirmOverwrite); // choosing a name writes nothing
        } else {
            dialog->setFileMode(kind == Browse::File ? QFileDialog::ExistingFile : QFileDialog::Directory);
        }
        QObject::connect(dialog, &QFileDialog::fileSelected, field, [field](const QString& file) {
            field->setText(file);
            emit field->textEdited(file);
            emit field->editingFinished();
        });
        dialog->open();
    });
    return button;
}

void addFileField(QBoxLayout* column, QLineEdit* field, const QString& hint, Browse kind,
                  const QString& filter, const QString& folder)
{
    addCaptioned(column, field, hint);
    column->removeWidget(field);
    auto* row = new QHBoxLayout;
    column->addLayout(row);
    row->addWidget(field, 1);
    row->addWidget(makeBrowseButton(field, kind, filter, folder));
}

void showLatest(QPlainTextEdit& log, const QString& text)
{
    if (log.toPlainText() == text)
        return;
    log.setPlainText(text);
    log.moveCursor(QTextCursor::End);
}

QBoxLayout* addCard(QBoxLayout* parent, const QString& heading, int stretch)
{
    auto* card = new QFrame;
    setRole(card, "card");
    parent->addWidget(card, stretch);
    auto* column = new QVBoxLayout(card);
    column->setContentsMargins(18, 14, 18, 14);
    column->setSpacing(8);
    if (!heading.isEmpty())
        column->addWidget(makeLabel(heading, "heading"));
    return column;
}

} // namespace lt
