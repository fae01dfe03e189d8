#pragma once

#include "link/parts.h"

#include <QColor>
#include <QPalette>
#include <QString>

namespace lt {

/// The colours of plots and diagram. The hues stay apart for colour-blind readers, and none carries a
/// meaning alone.
struct Inks {
    QColor paper;
    QColor text;
    QColor accent; ///< What to handle.
    QColor alarm;  ///< Faulty, down, too slow.
    QColor good;
    PerEnd<QColor> ends;

    explicit Inks(const QPalette& palette);

    /// An opaque tint: from the paper at 0 to `ink` at 1.
    QColor tint(const QColor& ink, float strength) const;
    QColor grey(float strength) const { return tint(text, strength); }
};

/// Black on white, whatever the desktop's theme.
QPalette paperPalette();

} // namespace lt
