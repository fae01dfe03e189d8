#include "window/touch_scrolling.h"

#include <QApplication>
#include <QHeaderView>
#include <QPlainTextEdit>
#include <QScroller>

namespace lt {

TouchScrolling::TouchScrolling(QObject* parent) : QObject(parent)
{
    qApp->installEventFilter(this);
}

bool TouchScrolling::eventFilter(QObject* watched, QEvent* event)
{
    auto* area = event->type() == QEvent::Polish ? qobject_cast<QAbstractScrollArea*>(watched) : nullptr;
    // A text scrolls only by lines, and would run away under the finger.
    if (!area || qobject_cast<QHeaderView*>(area) || qobject_cast<QPlainTextEdit*>(area))
        return false;
    if (auto* view = qobject_cast<QAbstractItemView*>(area))
        view->setVerticalScrollMode(QAbstractItemView::ScrollPerPixel);
    QScroller::grabGesture(area->viewport(), QScroller::TouchGesture);
    return false;
}

} // namespace lt
