#pragma once

#include <QObject>
#include <QPointer>

class QMouseEvent;
class QScroller;
class QWindow;

namespace lt {

/// Lets a finger drag every page, list and table of the program, without pressing what it started on.
/// Qt's own gesture would press that, and picks any of several nested areas.
class TouchScrolling : public QObject {
public:
    explicit TouchScrolling(QObject* parent);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    /// Whether the event is used up.
    bool follow(QWindow& window, const QMouseEvent& finger);

    QPointer<QScroller> m_scroller;
    bool m_dragging = false;
};

} // namespace lt
