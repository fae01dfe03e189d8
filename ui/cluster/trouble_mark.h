#pragma once

#include "link/counters.h"

#include <QColor>
#include <QString>

class QIcon;
class QPainter;
class QRect;

namespace lt {

/// How a kind of trouble is shown. The sign tells it without the colour, and the colours stay apart for
/// colour-blind readers.
struct TroubleMark {
    QString name;
    QString sign;
    QColor fill;
    QColor ink;

    explicit TroubleMark(Trouble trouble);

    void paint(QPainter& painter, const QRect& box) const;
    QIcon icon() const;
};

} // namespace lt
