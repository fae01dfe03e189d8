#include "window/touch_scrolling.h"

#include <QAbstractItemView>
#include <QApplication>
#include <QComboBox>
#include <QMouseEvent>
#include <QPlainTextEdit>
#include <QScrollBar>
#include <QScroller>
#include <QWindow>

namespace lt {
namespace {

/// The innermost area around `touched` that has something to scroll.
QScroller* scrollerFor(QWidget* touched)
{
    for (QWidget* each = touched; each; each = each->isWindow() ? nullptr : each->parentWidget()) {
        if (qobject_cast<QScrollBar*>(each) || qobject_cast<QComboBox*>(each))
            return nullptr;
        auto* area = qobject_cast<QAbstractScrollArea*>(each);
        if (!area || area->verticalScrollBar()->maximum() == 0)
            continue;
        // A text scrolls only by lines, and would run away under the finger.
        return qobject_cast<QPlainTextEdit*>(area) ? nullptr : QScroller::scroller(area->viewport());
    }
    return nullptr;
}

/// Far from what was pressed, so that no click comes of it.
void releaseElsewhere(QWindow& window)
{
    constexpr QPointF elsewhere(-QWIDGETSIZE_MAX, -QWIDGETSIZE_MAX);
    QMouseEvent release(QEvent::MouseButtonRelease, elsewhere, elsewhere, Qt::LeftButton, Qt::NoButton, {});
    QCoreApplication::sendEvent(&window, &release);
}

} // namespace

TouchScrolling::TouchScrolling(QObject* parent) : QObject(parent)
{
    qApp->installEventFilter(this);
}

bool TouchScrolling::eventFilter(QObject* watched, QEvent* event)
{
    if (auto* view = event->type() == QEvent::Polish ? qobject_cast<QAbstractItemView*>(watched) : nullptr)
        view->setVerticalScrollMode(QAbstractItemView::ScrollPerPixel);
    // A touch that no widget takes comes again as the mouse's.
    const auto* mouse = watched->isWindowType() ? dynamic_cast<QMouseEvent*>(event) : nullptr;
    return mouse && mouse->deviceType() == QInputDevice::DeviceType::TouchScreen &&
           follow(*static_cast<QWindow*>(watched), *mouse);
}

bool TouchScrolling::follow(QWindow& window, const QMouseEvent& finger)
{
    const auto input = finger.type() == QEvent::MouseMove            ? QScroller::InputMove
                       : finger.type() == QEvent::MouseButtonRelease ? QScroller::InputRelease
                                                                     : QScroller::InputPress;
    if (input == QScroller::InputPress) {
        const QWidget* top = QWidget::find(window.winId());
        m_scroller = scrollerFor(top ? top->childAt(finger.position().toPoint()) : nullptr);
        // A touch that stops a gliding list is no tap on it.
        m_dragging = m_scroller && m_scroller->state() == QScroller::Scrolling;
    }
    if (!m_scroller)
        return false;
    const auto* viewport = static_cast<QWidget*>(m_scroller->target());
    m_scroller->handleInput(input, viewport->mapFromGlobal(finger.globalPosition()),
                            static_cast<qint64>(finger.timestamp()));
    if (m_scroller->state() == QScroller::Dragging && !std::exchange(m_dragging, true))
        releaseElsewhere(window);
    return m_dragging;
}

} // namespace lt
