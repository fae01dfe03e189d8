#include "window/counter_hints.h"

#include "base/text.h"
#include "link/counters.h"
#include "plots/shown_text.h"

#include <QAbstractItemView>
#include <QApplication>
#include <QHelpEvent>
#include <QLabel>
#include <QPlainTextEdit>
#include <QRegularExpression>
#include <QTextBlock>
#include <QToolTip>

namespace lt {
namespace {

QString textUnder(const QPoint& point, const QWidget& widget)
{
    if (const auto* label = qobject_cast<const QLabel*>(&widget))
        return label->text();
    if (const auto* editor = qobject_cast<const QPlainTextEdit*>(widget.parent()))
        return editor->cursorForPosition(point).block().text();
    if (const auto* view = qobject_cast<const QAbstractItemView*>(widget.parent()))
        return view->indexAt(point).data().toString();
    return {};
}

QString hintFor(const QString& text)
{
    QStringList meanings;
    for (const QString& word : text.split(QRegularExpression("\\W+")))
        if (const CounterInfo* counter = counterNamed(word.toStdString()))
            meanings << "<p><b>" + word + "</b><br>" + displayed(counter->meaning()).toHtmlEscaped() + "</p>";
    meanings.removeDuplicates();
    return meanings.join(QString());
}

} // namespace

CounterHints::CounterHints(QObject* parent) : QObject(parent)
{
    qApp->installEventFilter(this);
}

bool CounterHints::eventFilter(QObject* watched, QEvent* event)
{
    auto* widget = event->type() == QEvent::ToolTip ? qobject_cast<QWidget*>(watched) : nullptr;
    if (!widget)
        return false;
    const auto& hover = dynamic_cast<const QHelpEvent&>(*event);
    const QString hint = hintFor(textUnder(hover.pos(), *widget));
    if (!hint.isEmpty())
        QToolTip::showText(hover.globalPos(), hint, widget);
    return !hint.isEmpty();
}

} // namespace lt
